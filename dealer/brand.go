package dealer

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/paigow/paigow/dealer/internal/web"
)

// A Brand makes the players' page look like the operator's site. Each part may be left out.
type Brand struct {
	// Name is in the page's title and header.
	Name string `yaml:"name"`
	// Logo is a PNG, JPEG or WebP file of up to 256 KiB.
	Logo string `yaml:"logo"`
	// Colour is that of the header and the main buttons, such as "#0b5fff".
	Colour string `yaml:"colour"`
}

const (
	longestBrandName = 40
	largestLogo      = 256 << 10
)

// logoTypes leave out SVG, which can hold a script.
var logoTypes = []string{"image/png", "image/jpeg", "image/webp"}

// site checks the brand, and reads its logo.
func (c Config) site() (site web.Site, err error) {
	written := c.written.key("brand")
	site = web.Site{Origins: c.Origins, Name: strings.TrimSpace(c.Brand.Name)}
	if utf8.RuneCountInString(site.Name) > longestBrandName || strings.ContainsFunc(site.Name, unicode.IsControl) {
		return site, badConfig("%vthe brand's name must be one line of up to %d characters", written.key("name"), longestBrandName)
	}

	if colour := written.node.Key("colour"); colour.Line() > 0 && colour.IsNull() {
		return site, badConfig(`%vthe brand's colour is empty, since a # begins a comment; put it in quotes, as in "#0b5fff"`,
			written.key("colour"))
	}
	if c.Brand.Colour != "" {
		if site.Colour, err = web.ParseColour(c.Brand.Colour); err != nil {
			return site, badConfig("%vthe brand's colour: %w", written.key("colour"), err)
		}
	}

	if c.Brand.Logo != "" {
		if site.Logo, err = readLogo(c.Brand.Logo); err != nil {
			return site, badConfig("%vthe brand's logo: %w", written.key("logo"), err)
		}
	}
	return site, nil
}

func readLogo(path string) ([]byte, error) {
	if strings.Contains(path, "http:/") || strings.Contains(path, "https:/") {
		return nil, errors.New("it must be a file, not an address, since the page loads nothing from other sites")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	logo, err := io.ReadAll(io.LimitReader(file, largestLogo+1))
	switch err = errors.Join(err, file.Close()); {
	case err != nil:
		return nil, err
	case len(logo) > largestLogo:
		return nil, fmt.Errorf("%s is larger than %d KiB", path, largestLogo>>10)
	case !slices.Contains(logoTypes, http.DetectContentType(logo)):
		return nil, fmt.Errorf("%s is not a PNG, JPEG or WebP image; an SVG can hold a script, so export one as PNG", path)
	}
	return logo, nil
}
