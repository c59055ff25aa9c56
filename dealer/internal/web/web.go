// Package web is the browser client, embedded in the binary. Its source is in
// src, and "npm run build" writes dist from that.
package web

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed dist
var dist embed.FS

// policy lets the page load and call its own origin only, and run no text as markup or code.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// The mime package asks the operating system, which may not know these or may have them wrong.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

type file struct {
	plain, gzipped []byte
	digest         [sha256.Size]byte
}

// files is the bundle by name. Neither the embedded folder nor a buffer can fail.
var files = sync.OnceValue(func() map[string]file {
	all := map[string]file{}
	entries, _ := dist.ReadDir("dist")
	for _, entry := range entries {
		plain, _ := dist.ReadFile("dist/" + entry.Name())
		var gzipped bytes.Buffer
		writer := gzip.NewWriter(&gzipped)
		_, _ = writer.Write(plain)
		_ = writer.Close()
		all[entry.Name()] = file{plain, gzipped.Bytes(), sha256.Sum256(plain)}
	}
	return all
})

// Handler serves the client. Pages of the given origins may frame it, and no others.
func Handler(origins ...string) http.Handler {
	whole := policy + "; frame-ancestors " + cmp.Or(strings.Join(origins, " "), "'none'")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", whole)
		serve(w, r)
	})
}

func serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Referrer-Policy", "same-origin")

	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	found, ok := files()[name]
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
	header.Set("Content-Type", contentTypes[path.Ext(name)])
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
