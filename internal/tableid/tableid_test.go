package tableid

import "testing"

func TestAnIDSaysWhatItIsACopyOf(t *testing.T) {
	for _, c := range []struct {
		id     string
		demo   bool
		number int
	}{{"demo-7", false, 1}, {"demo-7.2", false, 2}, {"demo-7.demo.1", true, 1}, {"demo-7.demo.120", true, 120}} {
		if got := Copy("demo-7", c.demo, c.number); got != c.id {
			t.Errorf("got %s, not %s", got, c.id)
		}
		if Original(c.id) != "demo-7" || IsDemo(c.id) != c.demo || Number(c.id) != c.number || IsCopy(c.id) == (c.id == "demo-7") {
			t.Errorf("%s is read as number %d of %s", c.id, Number(c.id), Original(c.id))
		}
		if !Covers("demo-7", c.id) || !Covers(c.id, c.id) || Covers("demo", c.id) || Covers("demo-7.3", c.id) {
			t.Errorf("the wrong filters cover %s", c.id)
		}
	}
}
