package reading

import (
	"fmt"
	"strconv"

	"github.com/paigow/paigow/dealer/audit/history/internal/words"
)

// hiddenLines are the bets of one sheet that a spreadsheet does not show. The first few are named.
type hiddenLines struct {
	count int64
	named []string
}

func (r *reader) countHidden(line int) {
	const most = 10
	if !r.sheet.Hidden && !r.sheet.IsRowHidden() {
		return
	}
	r.recorded().HiddenRows++
	r.hidden.count++
	if len(r.hidden.named) < most {
		r.hidden.named = append(r.hidden.named, strconv.Itoa(line))
	}
}

// noteHidden says what someone who opened the sheet that has just been read would not see.
func (r *reader) noteHidden() {
	hidden := r.hidden
	r.hidden = hiddenLines{}
	if r.sheet.Hidden {
		r.notef("Sheet %q is hidden. It was checked like any other.", r.sheet.Name)
		return
	}
	if hidden.count > 0 {
		if more := hidden.count - int64(len(hidden.named)); more > 0 {
			hidden.named = append(hidden.named, fmt.Sprint(words.Grouped(more), " more"))
		}
		r.notef("Sheet %q has %s, checked like any other: line %s.",
			r.sheet.Name, words.CountOf(hidden.count, "hidden row"), words.List(hidden.named, len(hidden.named)))
	}
	var columns []string
	for i, name := range r.header.cells {
		if name != "" && r.sheet.IsColumnHidden(i) {
			columns = append(columns, words.Quote(name))
		}
	}
	if columns != nil {
		r.notef("Sheet %q has %s: %s.", r.sheet.Name, words.CountOf(len(columns), "hidden column"), words.List(columns, 10))
	}
}
