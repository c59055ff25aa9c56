package web

import (
	"bytes"
	"encoding/json"
	"html/template"
	"maps"
	"net/http"
)

// A Site is the operator's own, which the players' page is a part of. The zero Site has no brand, and no page may frame it.
type Site struct {
	// Origins may frame the page, and are sent its messages.
	Origins []string
	Name    string
	// Logo is an image that a browser can show, and that can hold no script.
	Logo   []byte
	Colour *Colour
}

// settings are what the page is told of its site. src/state/settings.ts reads them.
type settings struct {
	Origins []string `json:"origins,omitempty"`
	Name    string   `json:"name,omitempty"`
	Logo    string   `json:"logo,omitempty"`
	Colour  string   `json:"colour,omitempty"`
	Ink     string   `json:"ink,omitempty"`
}

// JSON is for the page's template.
func (s settings) JSON() string {
	text, _ := json.Marshal(s) // strings always can be
	return string(text)
}

// files is the bundle with the site's logo, and with its settings written into the players' page.
func (s Site) files() map[string]file {
	files := maps.Clone(bundle())
	told := settings{Origins: s.Origins, Name: s.Name}
	if s.Logo != nil {
		told.Logo = "logo"
		files[told.Logo] = newFile(s.Logo, http.DetectContentType(s.Logo))
	}
	if s.Colour != nil {
		told.Colour = s.Colour.String()
		told.Ink = s.Colour.ink().String()
	}

	index := files["index.html"]
	var page bytes.Buffer
	if err := template.Must(template.New("index").Parse(string(index.plain))).Execute(&page, told); err != nil {
		panic(err) // only if the embedded page names a setting that there is not
	}
	files["index.html"] = newFile(page.Bytes(), index.contentType)
	return files
}
