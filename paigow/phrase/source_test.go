package phrase

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// forStaff are the files whose refusals reach no player, and so need no translation.
var forStaff = []string{
	"dealer/*.go",
	"dealer/internal/archive/report.go", "dealer/internal/archive/till*.go",
	"dealer/internal/floor/house.go",
	"dealer/internal/games/policy.go",
	"dealer/internal/ledger/*.go",
	"dealer/internal/rpc/advisor_drill.go", "dealer/internal/rpc/operator_*.go", "dealer/internal/rpc/returns.go",
	"dealer/internal/rpc/round_links.go", "dealer/internal/rpc/sites.go",
	"dealer/internal/store/changes.go", "dealer/internal/store/erase.go", "dealer/internal/store/hand_settlements.go",
	"dealer/internal/store/reconcile.go", "dealer/internal/store/tokens.go", "dealer/internal/store/ways.go",
	"dealer/internal/table/name.go",
}

// source is what the module's code asks of a catalogue.
type source struct {
	// keys has the place where each is used.
	keys map[string]string
	// terms are the keys that are not formats, and openKinds the kinds of term whose names are not written out.
	terms     map[string]bool
	openKinds map[string]bool
}

func readSource(t *testing.T) *source {
	t.Helper()
	s := &source{
		keys:  map[string]string{"sentences: %s %s": "Sentences", "list: %s, %s": "List"},
		terms: map[string]bool{}, openKinds: map[string]bool{},
	}
	const root = "../.."
	err := filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if slices.Contains([]string{"node_modules", "testdata", "paigowv1", "refusal", ".git"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
			s.readFile(t, file, strings.TrimPrefix(filepath.ToSlash(file), root+"/"))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *source) readFile(t *testing.T, file, name string) {
	t.Helper()
	syntax, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	isForStaff := slices.ContainsFunc(forStaff, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
	for node := range ast.Preorder(syntax) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		function := dotted(call.Fun)
		if function == "phrase.Term" {
			s.readTerm(t, call, name)
			continue
		}
		at, says := formatPlace(function)
		if !says || isForStaff && strings.HasPrefix(function, "refusal.") {
			continue
		}
		format, isLiteral := literal(call.Args[at])
		if !isLiteral {
			t.Errorf("%s: the format of %s must be written out", name, function)
		}
		s.keys[strings.ReplaceAll(format, "%w", "%v")] = name
	}
}

func (s *source) readTerm(t *testing.T, call *ast.CallExpr, file string) {
	t.Helper()
	kind, isLiteral := literal(call.Args[0])
	if !isLiteral {
		t.Errorf("%s: the kind of a term must be written out", file)
	}
	if name, isLiteral := literal(call.Args[1]); isLiteral {
		s.keys[kind+": "+name] = file
		s.terms[kind+": "+name] = true
	} else {
		s.openKinds[kind] = true
	}
}

// formatPlace says which of a function's arguments is the key of a phrase.
func formatPlace(function string) (at int, says bool) {
	switch function {
	case "phrase.Of", "phrase.Errorf", "phrase.Join":
		return 0, true
	case "phrase.Count":
		return 2, true
	case "refusal.Busy":
		return 1, true
	}
	return 0, strings.HasPrefix(function, "refusal.") && strings.HasSuffix(function, ".Errorf")
}

func dotted(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return dotted(e.X) + "." + e.Sel.Name
	}
	return ""
}

// literal reads a string that is written out, whole or in parts.
func literal(expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		return constant.StringVal(constant.MakeFromLiteral(e.Value, e.Kind, 0)), true
	case *ast.BinaryExpr:
		left, leftIsLiteral := literal(e.X)
		right, rightIsLiteral := literal(e.Y)
		return left + right, leftIsLiteral && rightIsLiteral
	}
	return "", false
}
