// Package version says which build of the program this is.
package version

import (
	"runtime/debug"
	"strings"
)

// String is the version of this module that the program was built with, or "devel".
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == "github.com/paigow/paigow" && strings.HasPrefix(module.Version, "v") {
				return module.Version
			}
		}
	}
	return "devel"
}
