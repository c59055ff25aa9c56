package counting

import "github.com/paigow/paigow/paigow/poker"

// KnownBestPlay is what [PokerOpponent.Optimal] counts against a shipped way, without the wait. It is
// counted with the usual wheel, and for the play that is best at 5% commission or, in a variant, at none.
func KnownBestPlay(way *poker.Way, variant poker.Variant, banking bool) (counts Counts, known bool) {
	counts, known = knownBestPlays[knownTerms{way, variant, banking}]
	return counts, known
}

type knownTerms struct {
	way     *poker.Way
	variant poker.Variant
	banking bool
}

// A long test counts these again.
var knownBestPlays = map[knownTerms]Counts{
	{poker.Foxwoods, poker.Standard, false}:   {Wins: 2_413_262_865_498_756, Pushes: 3_337_292_483_285_688, Losses: 2_499_903_682_429_956},
	{poker.Foxwoods, poker.Standard, true}:    {Wins: 2_521_025_238_690_164, Pushes: 3_330_784_953_532_672, Losses: 2_398_648_838_991_564},
	{poker.Foxwoods, poker.EZ, false}:         {Wins: 2_285_790_527_513_620, Pushes: 3_466_341_265_677_032, Losses: 2_498_327_238_023_748},
	{poker.Foxwoods, poker.FaceUp, false}:     {Wins: 2_058_361_312_728_204, Pushes: 3_969_169_111_376_008, Losses: 2_222_928_607_110_188},
	{poker.TrumpPlaza, poker.Standard, false}: {Wins: 2_397_472_547_654_556, Pushes: 3_373_959_177_541_928, Losses: 2_479_027_306_017_916},
	{poker.TrumpPlaza, poker.Standard, true}:  {Wins: 2_505_057_590_679_448, Pushes: 3_370_799_025_510_512, Losses: 2_374_602_415_024_440},
	{poker.TrumpPlaza, poker.EZ, false}:       {Wins: 2_269_927_076_414_492, Pushes: 3_503_120_533_021_364, Losses: 2_477_411_421_778_544},
	{poker.TrumpPlaza, poker.FaceUp, false}:   {Wins: 2_046_163_521_143_516, Pushes: 4_007_818_598_853_932, Losses: 2_196_476_911_216_952},
}
