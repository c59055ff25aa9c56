// Package web is the browser client, embedded in the binary.
package web

import "net/http"

// Handler serves the client.
func Handler() http.Handler { return http.NotFoundHandler() }
