package waysheet

import (
	_ "embed"
	"html/template"
	"io"

	"github.com/paigow/paigow/internal/tileart"
	"github.com/paigow/paigow/paigow"
)

var (
	//go:embed sheet.html
	pageSource string
	//go:embed sheet.css
	style string
)

// Style is the text of the printed sheet's style element, whose hash a content security policy may allow.
func Style() string { return style }

// WriteHTML writes the sheet to print, as one page that needs no other file and runs no script.
func (s Sheet) WriteHTML(w io.Writer, paper Paper) error {
	page, err := template.New("sheet").Funcs(template.FuncMap{
		"style":       func() template.CSS { return template.CSS(style) },
		"front":       func(e Example) template.HTML { return e.frontArt },
		"rear":        func(e Example) template.HTML { return e.rearArt },
		"codes":       func(e Example) string { return e.codes },
		"definitions": tileart.Definitions,
		"draw":        func(tiles [2]paigow.Tile) template.HTML { return tileart.Tiles(tiles[:]...) },
		"pairs": func() []paigow.Kind {
			kinds := []paigow.Kind{paigow.GeeJoon}
			for kind := range paigow.GeeJoon {
				kinds = append(kinds, kind)
			}
			return kinds
		},
	}).Parse(pageSource)
	if err != nil {
		return err
	}
	return page.Execute(w, s.page(paper))
}
