package play

import (
	"fmt"
	"testing"
)

func TestASettingIsTypedWithOrWithoutStrokesInItsTiles(t *testing.T) {
	for typed, want := range map[string]string{
		"6/6 4/5":           "[6-6 4-5] []",
		"6/6 4/5 ／ 2/6 5/6": "[6-6 4-5] [2-6 5-6]",
		"66 45/26 12":       "[66 45] [26 1-2]",
		"H8 11 / 12 9":      "[H8 5-6] [6-6 9]",
		"A♠ K♥":             "[A♠ K♥] []",
	} {
		move, err := readSetting(nil, typed)
		if got := fmt.Sprint(move.GetSetHands().GetFront(), move.GetSetHands().GetRear()); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", typed, got, err, want)
		}
	}
}
