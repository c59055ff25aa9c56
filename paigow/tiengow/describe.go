package tiengow

import "github.com/paigow/paigow/paigow/phrase"

func (r Rules) describe() []phrase.Phrase {
	paragraphs := []phrase.Phrase{
		phrase.Of("Four players take eight tiles each, and play for tricks. " +
			"Whoever takes the last trick wins the deal, is paid by the others, and banks the next. " +
			"Each tile of a trick that you take is a stack (棟), and the more stacks you have, the less you pay."),
		phrase.Of("There are two suits, and neither beats the other. Civil (文) tiles, two of each, from the highest: %s. "+
			"Military (武) tiles go by their pips: %s.", ranking(false), ranking(true)),
		phrase.Of("You may lead one tile; a pair of like civil tiles; both nines, eights, sevens or fives; " +
			"Gee Joon (至尊), which is 1-2 with 2-4; or two, three or four tiles of a family. " +
			"The families, from the highest, are Heaven with the nines (天九), Earth with the eights (地八), " +
			"Man with the sevens (人七) and Goose with the fives (鵝五)."),
		phrase.Of("The banker (莊) leads first, and whoever takes a trick leads the next. " +
			"The others in turn put out as many tiles as were led. " +
			"To play them face up, you must beat the best so far with the same number of civil and of military tiles; a tie loses. " +
			"Otherwise, or if you prefer, discard (墊) any tiles face down. " +
			"Gee Joon cannot be beaten when it is led, and beats nothing when it is not."),
	}
	if r.lastTrickRule {
		paragraphs = append(paragraphs,
			phrase.Of("If the last trick is of single tiles, a player with no stack must discard, so take one early."))
	}
	paragraphs = append(paragraphs,
		r.describePayments(),
		r.describeBank(),
		phrase.Of("Before the last trick, leading Gee Joon earns a bonus (賀) of %d from each other player, "+
			"and taking a trick with a quartet, a whole family, earns %d. "+
			"The banker's factor applies to these too.", supremeBonus, r.quartetBonus),
		r.describeFinishes(),
		phrase.Of("All eight stacks are a sweep. Its factor is 4 (八支) if the last play was several tiles, the 1-2, "+
			"or a tile whose betters had all been shown; otherwise 2 (七支)."))
	if r.civilSupreme {
		paragraphs = append(paragraphs, phrase.Of("A led pair of 1-5 (文尊) is a second Gee Joon, with its bonus and finish. "+
			"Only the pair of 1-6 beats it, and takes the bonus. "+
			"In the last trick a led 1-5, or the pair, counts as the 1-2 does, with the 1-6 as its captor."))
	}
	if r.dealtWins {
		paragraphs = append(paragraphs, phrase.Of("Some hands are shown before the first lead, and sweep at once (例牌): "+
			"at 2 with just one red pip or seven military tiles, and at 4 with no red pip or eight military tiles. "+
			"Ones and fours are red, and the 6-6 counts as white. The banker comes first, then the others in turn."))
	}
	return paragraphs
}

func ranking(military bool) phrase.Phrase {
	var names []phrase.Phrase
	for i, face := range faces {
		switch {
		case face.Military != military:
		case military && face.Name == faces[i-1].Name:
			names[len(names)-1] = phrase.Of("%s and %s", names[len(names)-1], face.Tile)
		default:
			alone, _ := Combine(face.Tile) // any tile can be led
			names = append(names, phrase.Of("%s %s", alone, face.Tile))
		}
	}
	return phrase.List(names...)
}

func (r Rules) describePayments() phrase.Phrase {
	overPar := phrase.Of("A loser with more than 4 is paid 1 for each beyond that, times the banker's factor only if the banker won.")
	if r.overParFinish {
		overPar = phrase.Of("A loser with more than 4 is paid 1 for each beyond that, times the finish, " +
			"and times the banker's factor only if the banker won.")
	}
	return phrase.Sentences(
		phrase.Of("Each loser pays the winner 5 units with no stack, 3 with one, 2 with two, 1 with three and nothing with four. "+
			"That is multiplied by any finish and any sweep, and by the banker's factor if either of them is the banker."),
		overPar)
}

func (r Rules) describeBank() phrase.Phrase {
	if !r.bankRun || r.bankCap == firstFactor {
		return phrase.Of("The first banker is drawn by lot. The banker's factor is always 2.")
	}
	return phrase.Of("The first banker is drawn by lot. "+
		"The banker's factor is 2, and rises by 1 with each deal that the same banker wins, up to %d.", r.bankCap)
}

func (r Rules) describeFinishes() phrase.Phrase {
	finishes := phrase.Of("Taking the last trick with Gee Joon (包尊) or a led 1-2 (么結) is a finish with a factor of %d, "+
		"and with a quartet (四大包), of %d.", supremeFinish, r.quartetFinish)
	if r.capture == 0 {
		return finishes
	}
	return phrase.Sentences(finishes, phrase.Of("Taking a led 1-2 with the 2-4 is a capture (擒): "+
		"the factor is %d, and the 1-2's leader pays for every loser.", r.capture))
}
