name: generic
description: >
  A reading of William E. Brennan's Generic House Way (2010), without the exceptions that he lists
  apart. His tie-breaks are taken to apply only between settings of equal points in both hands.
rules:
  - name: Only one setting is worth playing
    consider: worth playing

  - name: Split a pair into two strong hands
    play: split, strong/strong
  - name: Split eights with H10 and L10
    pair: 8
    tiles: [H10, L10]
    play: split
  - name: Keep the pair
    play: keep
    then:
      - name: Split Teens or Days to raise the front to 3 or more
        pair: T/D
        play: split, more points in front, front 3+
      - name: Split a pair to take the front from 3 or less to 7/9
        if: front 0 to 3
        play: split, 7/9 or better

  - name: Play a High Nine, Gong or Wong
    consider: rear strong
  - name: Best front
    play: best front
    then:
      - name: Best rear, 7 or more, when the front is under 3
        if: front below 3
        play: best rear, rear 7+
      - name: Best rear, 9 or more, when the front is a 3 below Chong 3
        if: front 3, front below chong 3
        play: best rear, rear 9+
      # The tie-breaks, weakest first: a later one overrides an earlier one.
      - name: Part two tiles that rank H6 or better
        play: same points, H6+ apart from H6+
      - name: Better tile to the rear with a front of 8 or more
        if: front 8+
        play: same points, best rear
      - name: Teen to the rear with Day, a five, and a six or Gee Joon
        tiles: [12, 2, 6|GJ, 5]
        play: same points, 12 in the rear
      - name: Teen rather than Day in a strong rear
        tiles: [12, 2]
        if: rear strong
        play: same points, 12 in the rear
