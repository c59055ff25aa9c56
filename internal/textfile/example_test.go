package textfile_test

import (
	"fmt"
	"strings"

	"github.com/paigow/paigow/internal/textfile"
)

func Example() {
	big5, _ := textfile.ParseEncoding("big5", "--encoding")
	text := textfile.Decode(strings.NewReader("Seat;Tile\r\n1;\xa4\xd1\r\n"), big5)
	rows := textfile.NewRows(text, func(cells []string) int { return len(cells) })
	for cells, line, err := rows.Next(); err == nil; cells, line, err = rows.Next() {
		fmt.Println(line, cells)
	}
	// Output:
	// 1 [Seat Tile]
	// 2 [1 天]
}
