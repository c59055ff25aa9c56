name: ace-high-bonus
game: poker
lines:
  - {name: Both ace high, hand: ace high, banker: {hand: ace high}, pays: 40}
  - {name: Ace high with the joker, banker: {hand: ace high, joker: yes}, pays: 15}
  - {name: Ace high, banker: {hand: ace high}, pays: 5}
