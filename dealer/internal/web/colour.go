package web

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
)

// A Colour is red, green and blue in sRGB.
type Colour [3]byte

var (
	black = Colour{0, 0, 0}
	white = Colour{255, 255, 255}
)

// ParseColour reads "#0b5fff" or "#05f".
func ParseColour(text string) (*Colour, error) {
	digits, hasSign := strings.CutPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if !hasSign || err != nil || len(channels) != len(Colour{}) {
		return nil, fmt.Errorf(`%q is not of the form "#0b5fff" or "#05f"`, text)
	}
	return (*Colour)(channels), nil
}

// String is the colour as CSS writes it.
func (c Colour) String() string { return "#" + hex.EncodeToString(c[:]) }

// ink is the colour of text on this one. One of black and white always has the contrast of 4.5 that WCAG 2 asks for.
func (c Colour) ink() Colour {
	if contrast(c, black) > contrast(white, c) {
		return black
	}
	return white
}

func contrast(lighter, darker Colour) float64 {
	return (lighter.luminance() + 0.05) / (darker.luminance() + 0.05)
}

// luminance is the relative luminance of WCAG 2.
func (c Colour) luminance() float64 {
	return 0.2126*linear(c[0]) + 0.7152*linear(c[1]) + 0.0722*linear(c[2])
}

func linear(channel byte) float64 {
	share := float64(channel) / 255
	if share <= 0.04045 {
		return share / 12.92
	}
	return math.Pow((share+0.055)/1.055, 2.4)
}
