package dominoes

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// This is Chicken Foot's one line, by which every test of all the games plays it too.
func init() { games = append(games, chickenFootGame) }

// recipeNames are the words that the recipe has between backquotes.
func recipeNames() map[string]bool {
	page := must(os.ReadFile("../../docs/developer/adding-a-domino-game.md"))
	names := map[string]bool{}
	for _, code := range regexp.MustCompile("`[^`\n]+`").FindAllString(string(page), -1) {
		for _, name := range regexp.MustCompile(`\w+`).FindAllString(code, -1) {
			names[name] = true
		}
	}
	return names
}

func TestChickenFootUsesOnlyWhatTheRecipeNames(t *testing.T) {
	const own = "chickenfoot_test.go"
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range must(filepath.Glob("*.go")) {
		if name == own || !strings.HasSuffix(name, "_test.go") {
			files = append(files, must(parser.ParseFile(positions, name, nil, 0)))
		}
	}
	// With no importer, what comes from other packages is an error, and this package's own names are still found.
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}
	config := types.Config{Error: func(error) {}}
	checked, _ := config.Check("dominoes", positions, files, info)
	isOwn := func(at token.Pos) bool { return positions.Position(at).Filename == own }

	used := map[string]bool{}
	for name, object := range info.Uses {
		if isOwn(name.Pos()) && object.Pkg() == checked && !object.Exported() && !isOwn(object.Pos()) {
			used[name.Name] = true
		}
	}
	for method := range checked.Scope().Lookup("lineReferee").Type().Underlying().(*types.Interface).Methods() {
		replaced, _, _ := types.LookupFieldOrMethod(checked.Scope().Lookup("chickenFoot").Type(), true, checked, method.Name())
		if isOwn(replaced.Pos()) {
			used[method.Name()] = true
		}
	}
	if !used["addArms"] || !used["score"] {
		t.Fatalf("the game was not read: it seems to use %v", used)
	}
	named := recipeNames()
	for name := range used {
		if !named[name] {
			t.Errorf("Chicken Foot uses %s, which the recipe does not name", name)
		}
	}
}

func TestChickenFoot(t *testing.T) {
	d := script{
		table: "chicken-foot set=6 seats=2 hand-size=7",
		tiles: "0-6 2-6 4-6 5-5 2-5 0-1 0-0 / 1-6 3-6 5-6 1-5 3-5 1-2 1-3",
		steps: `1 0-6@L, 2 1-6@R, 1 0-1@L ! 6-6 must be covered first, 1 2-6@top-right-6, 2 3-6@top-left-6
			1 4-6@bottom-left-6, 2 5-6@bottom-right-6, 1 5-5@bottom-right-6, 2 1-2@R ! 5-5 must be covered first, 2 1-5@top-right-5`,
	}.play(t)
	const want = `the line: 0|6 *6|6* 6|1, open at left 0 and right 1
the top-right arm of 6-6, from tile 1 of the line at 60: 6|2, open at top-right-6 2
the top-left arm of 6-6, from tile 1 of the line at 120: 6|3, open at top-left-6 3
the bottom-left arm of 6-6, from tile 1 of the line at 240: 6|4, open at bottom-left-6 4
the bottom-right arm of 6-6, from tile 1 of the line at 300: 6|5 *5|5*, open at bottom-right-6 5
the top-right arm of 5-5, from tile 1 of the bottom-right arm of 6-6 at 45: 5|1, open at top-right-5 1
the bottom-right arm of 5-5, from tile 1 of the bottom-right arm of 6-6 at 315:, open at bottom-right-5 5`
	view := d.View(0)
	if got := drawn(view); got != want || view.Note != "5-5 needs 2 tiles more." {
		t.Errorf("got %q and\n%s", view.Note, got)
	}
	if view.Centre != nil {
		t.Errorf("the centre %s is on the line, and is shown apart too", view.Centre)
	}

	follow(t, d, "1 2-5@bottom-right-5, 2 3-5@bottom-right-6, 1 0-1@R, 2 1-2@top-right-5, 1 0-0@L")
	if result, _ := d.Result(); fmt.Sprint(result.Winners, result.Points) != "[1] [0 4]" {
		t.Errorf("the deal ends as %+v", result)
	}
}

func TestArmsAtNearlyOneAngleHaveNamesOfTheirOwn(t *testing.T) {
	d := newDeal(rulesOf("draw"))
	d.addArms(Tile{3, 3}, 80, 90, 100)
	var got []string
	for _, e := range d.ends {
		got = append(got, fmt.Sprint(e.at.ID(), " ", e.angle))
	}
	if want := "top-3 80, top-left-3 90, top-right-3 100"; strings.Join(got, ", ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestTheDefaultBotPlaysToTakeFewPointsWhereLowestWins(t *testing.T) {
	own, others := againstRandom(t, "chicken-foot seats=2 set=6", 150)
	t.Logf("%.1f points a deal against %.1f", own.PointsPerDeal(), others.PointsPerDeal())
	if own.PointsPerDeal() > 0.8*others.PointsPerDeal() || own.WinRate() <= others.WinRate() {
		t.Errorf("default has %+v, and random %+v", own, others)
	}
}
