package cell

import "testing"

func TestNoFormulaIsLive(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"=1+1": "'=1+1", " @SUM(A1)": "' @SUM(A1)", "-2": "'-2", "a;+1": "a;'+1", "Mary-Jo": "Mary-Jo",
	} {
		if got := Inert(text); got != want {
			t.Errorf("%q is written as %q, want %q", text, got, want)
		}
	}
}
