// Package tileart draws Chinese tiles as inline SVG, for HTML pages that must
// stand alone. A page includes [Definitions] once, and then any number of [Tiles].
package tileart

import (
	"fmt"
	"html/template"
	"strings"

	"github.com/paigow/paigow/paigow"
)

const (
	width, height = 40, 96
	gap           = 4
	margin        = 9 // from the edge to the centre of the nearest pip
)

// Definitions is an invisible element that holds each face's drawing.
func Definitions() template.HTML {
	var svg strings.Builder
	svg.WriteString(`<svg width="0" height="0" display="none" aria-hidden="true"><defs>`)
	for tile := range paigow.Tile(paigow.TileCount) {
		if tile != tile.Face() {
			continue
		}
		fmt.Fprintf(&svg, `<g id="tile-%v"><rect width="%d" height="%d" rx="5" fill="#1b1b1f"/>`, tile, width, height)
		for _, pip := range tile.Layout() {
			colour := "#fff"
			if pip.Red {
				colour = "#f0483e"
			}
			x := margin + pip.Column*(width-2*margin)/(paigow.PipColumns-1)
			y := margin + pip.Row*(height-2*margin)/(paigow.PipRows-1)
			fmt.Fprintf(&svg, `<circle cx="%d" cy="%d" r="5" fill="%s"/>`, x, y, colour)
		}
		svg.WriteString(`</g>`)
	}
	svg.WriteString(`</defs></svg>`)
	return template.HTML(svg.String())
}

// Tiles draws tiles upright, side by side, labelled with their faces for
// screen readers. The element has the class "tiles", and is 3em high unless a
// style sheet says otherwise.
func Tiles(tiles ...paigow.Tile) template.HTML {
	var uses strings.Builder
	faces := make([]string, len(tiles))
	for i, tile := range tiles {
		faces[i] = tile.String()
		fmt.Fprintf(&uses, `<use href="#tile-%v" x="%d"/>`, tile, i*(width+gap))
	}
	return template.HTML(fmt.Sprintf(`<svg class="tiles" height="3em" viewBox="0 0 %d %d" role="img" aria-label="%s">%s</svg>`,
		max(0, len(tiles)*(width+gap)-gap), height, strings.Join(faces, " "), uses.String()))
}
