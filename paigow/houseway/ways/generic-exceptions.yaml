name: generic-exceptions
description: >
  A reading of William E. Brennan's Generic House Way (2010) with all the common exceptions that he
  lists apart. Where an exception gives points only, the better tile goes in front, except at 7/9.
extends: generic
rules:
  - name: 7/9 with Teen or Day, six, Gee Joon and five
    tiles: [T/D, 6, GJ, 5]
    play: 7/9
  - name: 7/9 with Gee Joon, five, H4 and L4
    tiles: [GJ, 5, H4, L4]
    play: 7/9
  - name: 7/9 with eleven, ten, H8 and seven
    tiles: [11, 10, H8, 7]
    play: 7/9
  - name: 6/9 with eleven, H10, H8, and six or Gee Joon
    tiles: [11, H10, H8, 6|GJ]
    play: 6/9
  - name: 3/9 with nine, five, H4 and L4
    tiles: [9, 5, H4, L4]
    play: 3/9, H4 in front
  - name: 3/Gong with Teen or Day, nine, eight and L4
    tiles: [T/D, 9, 8, L4]
    play: 3/gong
  - name: 5/7 with nine, H8, L8 and seven
    tiles: [9, H8, L8, 7]
    play: 5/7, H8 in front
  - name: Teen in front with Day, a five, and a six or Gee Joon
    tiles: [12, 2, 6|GJ, 5]
    play: 7/8, 12 in front
  - name: Split sevens with H10 and L10
    tiles: [7, 7, H10, L10]
    play: split
  - name: Split sevens with eleven and ten
    tiles: [7, 7, 11, 10]
    play: split
then:
  - name: Better tile to the rear at 7/9
    if: 7/9
    play: same points, best rear
