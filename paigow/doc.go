// Package paigow holds the rules of Pai Gow tiles: the Chinese set, the
// ranking of hands, the woodpile and its deliveries, side bets, and the
// settlement of a bank.
//
// Four tiles are a [Holding]. A [Setting] splits them into two hands, the
// weaker in front and the stronger in the rear, and a [Ranking] decides the
// round between two settings. The package reads no clock and draws no random
// number: chance comes in as an argument.
package paigow
