name: canberra
description: >
  A reading of Casino Canberra's way, as Wizard of Odds gives it. A last sub-rule may be missing
  from that text. With both Teen and Day, Teen is taken to make the High Nine, Gong or Wong that the
  rule names, even when that hand is the front.
rules:
  - name: Only one setting is worth playing
    consider: worth playing

  - name: 3/Wong with two Teens, nine and eleven
    tiles: [12, 12, 9, 11]
    play: 3/wong
  - name: 7/9 with H8, H10, eleven and seven
    tiles: [H8, H10, 11, 7]
    play: 7/9
  - name: 7/9 with Gee Joon, six, five, and Teen or Day
    tiles: [GJ, 6, 5, T/D]
    play: 7/9
  - name: Make a 9 with Gee Joon, four and five
    pair: none
    tiles: [GJ, 4, 5]
    play: making 9, prefer H4 in front
  - name: 7/8 with H8, L8, nine and L10
    tiles: [H8, L8, 9, L10]
    play: 7/8, H8 in front
  - name: 3/9 with H6, L6, Gee Joon and seven
    tiles: [H6, L6, GJ, 7]
    play: 3/9, H6 in front
  - name: 3/Gong with Teen or Day, eight, nine and L4
    tiles: [T/D, 8, 9, L4]
    play: 3/gong
  - name: 1/7 with H6, L6, eleven and five
    tiles: [H6, L6, 11, 5]
    play: 1/7, H6 in the rear
  - name: 2/7 with H8, L8, nine and L4
    tiles: [H8, L8, 9, L4]
    play: 2/7, H8 in the rear

  - name: Split Teens or Days for 6/8
    pair: T/D
    play: split, 6/8 or better
  - name: Split nines for 9/9
    pair: 9
    play: split, 9/9 or better
  - name: Split eights for 7/9 or 8/8
    pair: 8
    play: split, 7/9 or 8/8 or better
  - name: Split sevens for 7/High Nine
    pair: 7
    play: split, 7/high nine or better
  - name: Keep the pair
    play: keep

  - name: Play a High Nine
    play: making high nine, prefer making teen 9
    then:
      - name: Best rear when a High Nine leaves a front below Chong 3
        if: front below chong 3
        play: best rear
  # A Gong or Wong with so weak a front is already the best rear worth playing.
  - name: Play a Gong
    play: making gong, prefer making teen gong
  - name: Play a Wong
    play: making wong, prefer making teen wong

  - name: Most points in all
    consider: most points
  - name: Best front, Chong 3 or better
    play: best front, front chong 3+
    then:
      - name: Best tile to a rear of 8 or more
        if: rear 8+
        play: same points, best rear
  # The only ties at a rear of 7 here are among the holdings named above.
  - name: Best rear, 7 or more
    play: best rear, rear 7+
  - name: Best front
    play: best front
