name: meter
game: poker
lines:
  - {name: Seven-card straight flush, hand: seven-card straight flush, pays: 100% of meter}
  - {name: Five aces, hand: five aces, pays: 10% of meter}
  - {name: Royal flush, hand: royal flush, pays: 499}
  - {name: Straight flush, hand: straight flush, pays: 99}
  - {name: Four of a kind, hand: four of a kind, pays: 74}
  - {name: Full house, hand: full house or two threes, pays: 3}
