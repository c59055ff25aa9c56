// Package tiengow is Tien Gow (打天九), the trick-taking game of the Chinese set: what can be led,
// a deal from the shuffle to its settlement, bots, and a simulation.
//
// Seats are 1 to 4 in the order of play. Money is in units of a table's stake.
// Twins are told apart nowhere: any 6-6 stands for either.
//
// # Where sources differ
//
// The defaults follow the article 天九 of Chinese Wikipedia (Z). It was compared with Helic Leung's
// table rules in yoursun0/OnlineGame (H), a Hong Kong-style web game (E), gfngfn/game_tianjiupai (G),
// navpil's notes on Chinese domino games (N) and English Wikipedia (W).
//
//   - The banker's factor rises, as in Z, H, E and G. It is always 2 in N's basic game. The cap is ours.
//   - The winner banks next. Z also has a rotation, which is now rare.
//   - The last-trick rule is on. Only N makes it optional.
//   - The civil supreme is off, since Z calls it non-standard, and W and N lack it. It is on in H, E
//     and G, and only E captures the pair. That no pair beats its captor is our reading.
//   - A capture has a factor of 4, and Z also allows 2. G doubles, and there nobody pays for others.
//   - A quartet's finish and its bonus are both 4. In G they are both 2.
//   - The last trick earns no bonus. A minority in Z pay one as well as the finish.
//   - A finish does not count for a loser with over four stacks, as in H. It counts in E and G, and
//     in Z if that is read literally.
//   - A beaten banker with over four stacks is paid the plain amount, as in Z, H and E. G multiplies
//     it by the banker's factor.
//   - Sweeps are as in Z, except that a banker who opens with an unbeatable lead sweeps like anyone
//     else, as in E and G. Z and H hold that banker to 2. E gives a last 1-2 a sweep of 2, and H any
//     last single. G ends the deal at seven stacks, and N has no sweeps.
//   - Dealt wins are off, as in E. They are on in Z and H. Z adds four pairs and, rarely, seven or
//     eight civil tiles.
package tiengow
