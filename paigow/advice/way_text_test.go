package advice

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFilesThatExtendOneAnotherAreJoinedIfThatChangesNothing(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"old.yaml":     "name: old\ndescription: The first.\nextends: standard\nrules:\n  - {name: Nines, pair: 9, play: keep}",
		"middle.yaml":  "extends: old\nrules:\n  - {name: Sevens, pair: 7, play: keep}\nthen:\n  - {name: Eights, pair: 8, play: split}",
		"new.yaml":     "name: new\nextends: middle.yaml\nrules:\n  # Ours.\n  - {name: Keep eights, pair: H8, play: keep}",
		"undoing.yaml": "extends: middle\nrules: [{pair: 9, play: keep}]\nthen: [{pair: 9, play: split}]",
		"table.csv":    "tiles,front,rear",
		"tabled.yaml":  "extends: table.csv\nrules: []",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	read := func(path string) ([]byte, error) { return fs.ReadFile(files, path) }

	text, ok := Tiles.JoinWayFiles("new.yaml", read)
	way, err := Tiles.ParseWay("", []byte(text), nil)
	if !ok || err != nil {
		t.Fatalf("got %v, %v from\n%s", ok, err, text)
	}
	rules := way.Rules()
	if way.Name() != "new" || way.Description() != "" || !strings.Contains(text, "# Ours.") ||
		rules[0].Name != "Keep eights" || rules[2].Words != "With a pair of nines: keep the pair together." {
		t.Errorf("got\n%s", text)
	}
	for _, path := range []string{"undoing.yaml", "tabled.yaml"} {
		if text, ok := Tiles.JoinWayFiles(path, read); ok {
			t.Errorf("%s gave\n%s", path, text)
		}
	}
}
