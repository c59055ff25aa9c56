//go:build browser

package web_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// leastContrast is the lowest ratio, by WCAG 2, between the text of the header or of a main button and what is behind it.
const leastContrast = `(() => {
	const luminance = colour => colour.match(/[\d.]+/g).slice(0, 3).map(c => c / 255)
		.map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
		.reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
	return Math.min(...[...document.querySelectorAll(".masthead :is(span, a), .button.primary")].map(e => {
		const ratio = luminance(getComputedStyle(e).color) / luminance(getComputedStyle(e.closest(".masthead") ?? e).backgroundColor);
		return Math.max(ratio, 1 / ratio);
	}));
})()`

func TestThePageHasTheSitesNameLogoAndColour(t *testing.T) {
	t.Parallel()
	needChromium(t)
	picture := image.NewRGBA(image.Rect(0, 0, 120, 60))
	draw.Draw(picture, picture.Bounds(), image.NewUniform(color.RGBA{240, 120, 20, 255}), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	dealertest.Must(t, png.Encode(&encoded, picture))
	logo := filepath.Join(t.TempDir(), "logo.png")
	dealertest.Must(t, os.WriteFile(logo, encoded.Bytes(), 0o600))

	const name = `Jade & <b>"Lotus"</b> 玉`
	for colour, painted := range map[string]string{"#124": "rgb(17, 34, 68)", "#FFE600": "rgb(255, 230, 0)", "#777": "rgb(119, 119, 119)"} {
		house := dealertest.Start(t, dealer.Config{
			Brand: dealer.Brand{Name: name, Logo: logo, Colour: colour}, Tables: []dealer.TableConfig{dealertest.Table("t", "tiles", "")},
		})
		p := visit(t, house.URL(), phone)
		p.press("Play Pai Gow")
		p.find("button", "Bet")
		await[bool](p, script(`document.title === "t · " + %s && document.querySelector(".brand").innerText.trim() === %[1]s`, name))
		await[bool](p, `document.querySelector(".brand img").naturalWidth === 120`)
		await[bool](p, script(`getComputedStyle(document.querySelector(".masthead")).backgroundColor === %s`, painted))
		if ratio := read[float64](p, leastContrast); ratio < 4.5 {
			t.Errorf("text on %s has a contrast of %.1f", colour, ratio)
		}
		p.fits()
		p.hasRoomFor(".brand", ".purse", ".controls .primary")
		p.shot("brand-" + colour[1:])
	}
}
