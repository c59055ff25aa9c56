name: standard
description: This project's own summary of what casinos' ways share. The default.
rules:
  - name: Only one setting is worth playing
    consider: worth playing

  - name: Split Gee Joon for 7/9
    pair: GJ
    play: split, 7/9 or better
  - name: Split Teens or Days for 6/8 or 3/Wong
    pair: T/D
    play: split, 6/8 or 3/wong or better
  - name: Split nines for 9/9
    pair: 9
    play: split, 9/9 or better
  - name: Split eights for 7/9 or 8/8
    pair: 8
    play: split, 7/9 or 8/8 or better
  - name: Split sevens for 7/9
    pair: 7
    play: split, 7/9 or better
  - name: Keep the pair
    play: keep

  - name: Play a High Nine, Gong or Wong
    consider: rear strong
  - name: Best front
    play: best front
    then:
      - name: Best rear when the front is below Chong 3
        if: front below chong 3
        play: best rear, rear 7+
