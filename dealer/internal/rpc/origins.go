package rpc

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

var originHost = regexp.MustCompile(`^((\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|\[[0-9a-f:.]+\])(:[0-9]+)?$`)

var usualPorts = map[string]string{"http": ":80", "https": ":443"}

// ParseOrigin writes a site as a browser would send it. Its name may begin with "*.", for any name under it.
func ParseOrigin(text string) (origin string, ok bool) {
	site, err := url.Parse(strings.ToLower(text))
	if err != nil || site.Scheme == "" || site.User != nil || strings.Trim(site.Path, "/")+site.RawQuery+site.Fragment != "" {
		return "", false
	}
	host, err := idna.ToASCII(site.Hostname())
	host = strings.Replace(site.Host, site.Hostname(), host, 1)
	return site.Scheme + "://" + strings.TrimSuffix(host, usualPorts[site.Scheme]), err == nil && originHost.MatchString(host)
}

// listsOrigin matches as frame-ancestors does, so that the sites which may frame the page are those which may call.
func (s *Server) listsOrigin(origin string) bool {
	return slices.ContainsFunc(s.Origins, func(listed string) bool {
		scheme, parent, isWild := strings.Cut(listed, "*")
		return listed == origin || isWild && strings.HasPrefix(origin, scheme) && strings.HasSuffix(origin, parent)
	})
}
