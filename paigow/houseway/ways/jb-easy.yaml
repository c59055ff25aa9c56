name: jb-easy
description: >
  A reading of JB's easy strategy for players, published by Wizard of Odds with an edge of 1.90%. It
  is not a house's way. The text does not say how a Gong or Wong counts towards the most points: here
  they count 10 and 11.
rules:
  - name: Only one setting is worth playing
    consider: worth playing

  - name: Split Gee Joon with a six and a four, five or six
    tiles: [GJ, GJ, 6, 4|5|6]
    play: split
  - name: Split Teens or Days for 6/8
    pair: T/D
    play: split, 6/8 or better
  - name: Split Teens, Days or eights with nine and eleven
    pair: T/D|8
    tiles: [9, 11]
    play: split
  - name: Split fives with Teen and Day
    tiles: [5, 5, 12, 2]
    play: split
  - name: Split sixes with two of Day, eleven and Teen
    pair: 6
    tiles: [2|11|12, 2|11|12]
    play: split
  - name: Split sevens for 7/7
    pair: 7
    play: split, 7/7 or better
  - name: Split eights for 8/8
    pair: 8
    play: split, 8/8 or better
  - name: Split nines for 9/9
    pair: 9
    play: split, 9/9 or better
  - name: Keep the pair
    play: keep

  - name: Gong or Wong with a front of 0 or 1
    play: 0|1 / gong|wong, best rear
  - name: L8 Gong with a front of 2, 3, 7 or 8
    play: T/D with L8, front 2|3|7|8, best rear
  - name: 5/7, 6/7 or 7/7 with Teen or Day
    tiles: [T/D]
    play: 5|6|7 / 7
  - name: High Nine
    play: making high nine, prefer making teen 9
  - name: Any other L8 Gong
    play: T/D with L8, prefer making teen gong

  - name: Best front with 3, 4, 5, 13 or 15 points in all
    if: most points, total 3|4|5|13|15
    play: best front
  - name: 3/3 or 4/4 with 6 or 8 points in all
    if: most points, total 6|8
    play: 3/3 or 4/4
  - name: Best rear with 6, 7, 8, or 17 or more points in all
    if: most points, total 6|7|8|17+
    play: best rear
  - name: Best rear, 7 to 9, with 9 points in all
    if: most points, total 9
    play: best rear, rear 7 to 9
  - name: Best front with 9 points in all
    if: most points, total 9
    play: best front
  - name: Best front, 5 to 7, with 10, 11, 12, 14 or 16 points in all
    if: most points, total 10|11|12|14|16
    play: best front, front 5 to 7
  - name: Best rear
    play: best rear
