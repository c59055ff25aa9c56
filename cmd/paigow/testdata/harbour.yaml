name: harbour
game: poker
extends: foxwoods
rules:
  - name: Keep two pairs up to tens behind a king
    hand: two pairs
    pairs: [2-10, 2-10]
    kicker: K+
    play: keep
