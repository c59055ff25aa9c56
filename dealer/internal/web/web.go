// Package web is the browser client and the console, embedded in the binary. Their source is in
// src, and "npm run build" writes dist from that.
package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/paigow/paigow/internal/waysheet"
)

//go:embed dist
var dist embed.FS

// policy lets the page load and call its own origin only, and run no text as markup or code.
const policy = "default-src 'none'; script-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// The mime package asks the operating system, which may not know these or may have them wrong.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".json":  "application/json",
	".txt":   "text/plain; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

type file struct {
	plain, gzipped []byte
	digest         [sha256.Size]byte
	contentType    string
}

func newFile(plain []byte, contentType string) file {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write(plain) // a buffer cannot fail
	_ = writer.Close()
	return file{plain, gzipped.Bytes(), sha256.Sum256(plain), contentType}
}

// bundle is the built files by name. The embedded folder cannot fail.
var bundle = sync.OnceValue(func() map[string]file {
	all := map[string]file{}
	entries, _ := dist.ReadDir("dist")
	for _, entry := range entries {
		plain, _ := dist.ReadFile("dist/" + entry.Name())
		all[entry.Name()] = newFile(plain, contentTypes[path.Ext(entry.Name())])
	}
	return all
})

// consolePolicy lets nobody frame the console. The console itself may frame a way's sheet, whose style is known by its hash.
var consolePolicy = func() string {
	digest := sha256.Sum256([]byte(waysheet.Style()))
	return fmt.Sprintf("%s; style-src 'self' 'sha256-%s'; frame-src blob:; frame-ancestors 'none'",
		policy, base64.StdEncoding.EncodeToString(digest[:]))
}()

// Handler serves the players' client and the page of a round link, which pages of the site's origins may frame,
// and the house's console, which none may.
func Handler(site Site) http.Handler {
	files := sync.OnceValue(site.files)
	playersPolicy := policy + "; style-src 'self'; frame-ancestors " + cmp.Or(strings.Join(site.Origins, " "), "'none'")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Content-Security-Policy", playersPolicy)
		switch name {
		case "console/":
			// The address is relative, since a proxy may serve the dealer under a path.
			header.Set("Location", "../console")
			w.WriteHeader(http.StatusMovedPermanently)
		case "console", "console.html":
			header.Set("Content-Security-Policy", consolePolicy)
			// A site that opens the console gets no hold on its window.
			header.Set("Cross-Origin-Opener-Policy", "same-origin")
			serve(w, r, files(), "console.html")
		case "round":
			serve(w, r, files(), "round.html")
		default:
			serve(w, r, files(), name)
		}
	})
}

func serve(w http.ResponseWriter, r *http.Request, files map[string]file, name string) {
	header := w.Header()
	found, ok := files[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "the page can only be read; the API is under /v1/", http.StatusMethodNotAllowed)
		return
	}

	body, tag := found.plain, fmt.Sprintf("%x", found.digest[:12])
	if takesGzip(r) && len(found.gzipped) < len(body) {
		body, tag = found.gzipped, tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	// A browser keeps each file but asks whether it has changed, so an upgrade shows at the next load.
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", strconv.Quote(tag))
	header.Add("Vary", "Accept-Encoding")
	header.Set("Content-Type", found.contentType)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}

func takesGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, _ := strings.Cut(offer, ";q="); strings.EqualFold(coding, "gzip") {
			quality, _ := strconv.ParseFloat(cmp.Or(weight, "1"), 64)
			return quality > 0
		}
	}
	return false
}
