name: trump-plaza
game: poker
description: A reading, at second hand, of Trump Plaza's way as Wizard of Odds gives it.
rules:
  - name: "five aces with a pair of kings: the kings in front"
    hand: five aces
    pair: kings
    play: pair of kings in front
  - name: "five aces: two of them in front"
    hand: five aces
    play: pair of aces in front

  - name: "four of a kind with a pair or three: the other pair in front"
    hand: four of a kind
    play: four of a kind in the rear, pair in front
  - name: "four of a kind: keep it, with the two best other cards in front"
    four: 2-6
    play: keep
  - name: "four of a kind: keep it, with the two best other cards in front"
    four: 7-10
    kicker: king or ace
    play: keep
  - name: "four of a kind: keep it, with the two best other cards in front"
    four: J-K
    kicker: ace
    play: keep
  - name: "four of a kind: split it into two pairs"
    hand: four of a kind
    play: pair from the four in front

  - name: "two threes: a pair from the higher in front"
    hand: two threes
    play: pair in front, best front
  - name: "full house with a pair of twos, an ace and a king: keep it, with ace-king in front"
    hand: full house
    pair: twos
    kicker: [ace, king]
    play: keep
  - name: "full house: split it, with the best pair in front"
    hand: full house
    play: highest pair in front
  - name: "three pairs: the highest in front"
    hand: three pairs
    play: highest pair in front

  - name: "two pairs: keep them together, with the two best other cards in front"
    hand: two pairs
    pairs: [2-6, 2-6]
    kicker: king or ace
    play: keep
  - name: "two pairs: keep them together, with the two best other cards in front"
    hand: two pairs
    pairs: [7-10, 2-6]
    kicker: king or ace
    play: keep
  - name: "two pairs: keep them together, with the two best other cards in front"
    hand: two pairs
    pairs: [7-10, 7-10]
    kicker: ace
    play: keep
  - name: "two pairs: keep them together, with the two best other cards in front"
    hand: two pairs
    pairs: [J-K, 2-6]
    kicker: ace
    play: keep
  - name: "two pairs: split them, with the lower in front"
    hand: two pairs
    play: lower pair in front

  - name: "straight or flush: keep the one that leaves the best front"
    hand: straight or flush
    play: rear straight+, best front

  - name: "three aces: one in front, with the best other card"
    three: aces
    play: front A-any, best front
  - name: "three of a kind: keep it, with the two best other cards in front"
    hand: three of a kind
    play: keep
  - name: "one pair: keep it, with the two best other cards in front"
    hand: one pair
    play: keep
  - name: "no pair: the second and third best cards in front"
    hand: no pair
    play: second and third in front
