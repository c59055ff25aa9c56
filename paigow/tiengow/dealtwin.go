package tiengow

import "github.com/paigow/paigow/paigow"

// Ones and fours are red. The 6-6 is half red to look at, but counts as white.
var whiteTiles, oneRedTiles = withRedPips(0), withRedPips(1)

func withRedPips(pips int) (tiles paigow.TileSet) {
	red := map[int]int{1: 1, 4: 4}
	for tile := range paigow.Tile(paigow.TileCount) {
		if small, large := tile.Halves(); red[small]+red[large] == pips {
			tiles |= only(tile)
		}
	}
	return tiles
}

// dealtWinOf is the sweep that a whole hand is as it stands, if any. No hand is two.
func dealtWinOf(hand paigow.TileSet) Sweep {
	switch red, military := hand&^whiteTiles, count(hand&^civilTiles); {
	case red == 0:
		return NoRedPip
	case military == 8:
		return EightMilitary
	case count(red) == 1 && red&oneRedTiles != 0:
		return OneRedPip
	case military == 7:
		return SevenMilitary
	default:
		return ""
	}
}
