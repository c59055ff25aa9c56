package houseway

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paigow/paigow/internal/waylang"
)

//go:embed ways
var shippedFiles embed.FS

// Standard is the default way: a summary of what casinos' ways share.
var Standard = new(Way)

var (
	shippedNames []string
	shipped      = map[string]*Way{"standard": Standard}
)

func init() {
	for _, file := range []string{
		"standard.yaml", "best-front.yaml", "best-rear.yaml", "generic.yaml", "generic-exceptions.yaml",
		"canberra.yaml", "new-zealand.yaml", "jb-easy.yaml", "unexploitable.csv",
	} {
		name := waylang.NameOfFile(file)
		shippedNames = append(shippedNames, name)
		if shipped[name] == nil {
			shipped[name] = new(Way)
		}
		shipped[name].compiled = sync.OnceValue(func() compiled { return compileShipped(file) })
	}
}

// compileShipped panics on a fault, which the package's tests rule out.
func compileShipped(file string) compiled {
	data, err := shippedFiles.ReadFile("ways/" + file)
	if err != nil {
		panic(err)
	}
	way, err := Parse(file, data, Named)
	if err != nil {
		panic(err)
	}
	return way.compiled()
}

// Names lists the shipped ways, the default first.
func Names() []string { return slices.Clone(shippedNames) }

// Named returns a shipped way.
func Named(name string) (*Way, error) {
	if way := shipped[strings.ToLower(name)]; way != nil {
		return way, nil
	}
	return nil, fmt.Errorf("there is no way named %.60q: the shipped ways are %s", name, strings.Join(shippedNames, ", "))
}
