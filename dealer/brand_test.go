package dealer_test

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// brandedConfig reads a config file that has a setting of the brand on line 3, and some images beside it.
func brandedConfig(t *testing.T, setting string) dealer.Config {
	path := yamlFile(t, "data: data\nbrand:\n  "+setting+"\ngrpc: 127.0.0.1:0\nhttp: 127.0.0.1:0\ntables: []\n")
	for name, content := range map[string]string{
		"logo.png": pngSignature, "huge.png": pngSignature + strings.Repeat("x", 256<<10),
		"drawn.png": `<svg xmlns="http://www.w3.org/2000/svg"/>`, "empty.png": "",
	} {
		dt.Must(t, os.WriteFile(filepath.Join(filepath.Dir(path), name), []byte(content), 0o600))
	}
	config, err := dealer.Files{}.Config(path)
	dt.Must(t, err)
	return config
}

func TestABadBrandIsRefusedWithItsLineBeforeAStoreIsMade(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{
		"name: " + strings.Repeat("玉", 41): "up to 40 characters",
		`name: "two\nlines"`:               "one line",
		"colour: #0b5fff":                  "put it in quotes",
		"colour: red":                      `"red" is not of the form`,
		`colour: "#0b5fff80"`:              "is not of the form",
		`colour: "#fff;x:y"`:               "is not of the form",
		"logo: missing.png":                "missing.png",
		"logo: huge.png":                   "larger than 256 KiB",
		"logo: drawn.png":                  "not a PNG, JPEG or WebP",
		"logo: empty.png":                  "not a PNG, JPEG or WebP",
		"logo: https://casino.example/a":   "not an address",
	} {
		config := brandedConfig(t, setting)
		_, err := dealer.Start(t.Context(), config)
		if !errors.Is(err, dealer.ErrConfig) || !strings.Contains(err.Error(), "casino.yaml: line 3: ") ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", setting, err, want)
		}
		if _, err := os.Stat(config.Data); err == nil {
			t.Errorf("%s: a data folder was made", setting)
		}
	}
}

func TestALogoBesideTheConfigFileIsServed(t *testing.T) {
	t.Parallel()
	house := dt.Start(t, brandedConfig(t, "logo: logo.png"))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, house.URL()+"/logo", nil)
	dt.Must(t, err)
	reply, err := http.DefaultClient.Do(request)
	dt.Must(t, err)
	body, err := io.ReadAll(reply.Body)
	dt.Must(t, errors.Join(err, reply.Body.Close()))
	if kind := reply.Header.Get("Content-Type"); string(body) != pngSignature || kind != "image/png" {
		t.Errorf("the logo is %q, as %s", body, kind)
	}
}
