name: dragon
lines:
  - {name: Teen and Day, tiles: [teen, day], pays: 7 to 2}
  - {name: Two pairs, pair: two, pays: 25}
  - {name: A Gong, if: making gong, pays: 3}
  - {name: One pair, pair: any, pays: push}
