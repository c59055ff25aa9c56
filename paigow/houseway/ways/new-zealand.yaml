name: new-zealand
description: >
  A reading of the New Zealand way, as Wizard of Odds gives it. A last exception is missing from that
  text. Harmony 3 is 3 points with H4 as the best tile. Of High Nine, Gong and Wong, the first whose
  own front reaches it is played.
rules:
  - name: Only one setting is worth playing
    consider: worth playing

  - name: Split Gee Joon with a six and a four, five or six
    tiles: [GJ, GJ, 6, 4|5|6]
    play: split
  - name: Split Teens or Days with nine and eleven
    pair: T/D
    tiles: [9, 11]
    play: split
  - name: Split Teens or Days with a six to nine and a four to eight
    pair: T/D
    tiles: [6|7|8|9, 4|5|6|7|8]
    play: split
  - name: Split nines with two of Teen, Day and ten
    pair: 9
    tiles: [T/D|10, T/D|10]
    play: split
  - name: Split sevens or eights with two of Teen, Day, ten and eleven
    pair: 7|8
    tiles: [T/D|10|11, T/D|10|11]
    play: split
  - name: Split eights with nine and eleven
    pair: 8
    tiles: [9, 11]
    play: split
  - name: Keep the pair
    play: keep

  - name: High Nine, with a front of Harmony 3 or better
    play: making high nine, front H4 3+, prefer making teen 9
  - name: Gong, with a front of Harmony 3 or better
    play: making gong, front H4 3+, prefer making teen gong
  - name: Wong, else Gong, else High Nine
    play: rear strong, best rear

  - name: Most points in front, Harmony 3 or better
    play: most points in front, front H4 3+, most points in the rear
    then:
      - name: Best tile to the rear with a front of 8 or more
        if: front 8+
        play: same points, best rear
  - name: Most points in the rear, 8 or more
    play: most points in the rear, rear 8+, best front
  - name: Most points in front
    play: most points in front, most points in the rear
