package workbook

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func TestCellsAreValues(t *testing.T) {
	evening := time.Date(2026, 3, 14, 20, 0, 0, 0, time.UTC)
	cases := []struct {
		value  any
		format excelize.Style
		want   string
	}{
		{0.05, excelize.Style{NumFmt: 9}, "5%"},
		{0.045, excelize.Style{CustomNumFmt: new("0.0 %")}, "4.5%"},
		{5, excelize.Style{CustomNumFmt: new(`0"%"`)}, "5"},
		{23.75, excelize.Style{CustomNumFmt: new(`[$HKD] #,##0;[Red]-#,##0`)}, "23.75"},
		{1.125, excelize.Style{}, "1.1250"},
		{"1.125", excelize.Style{NumFmt: 9}, "1.125"},
		{evening, excelize.Style{NumFmt: 22}, "2026-03-14 20:00:00"},
		{evening.Add(59 * time.Second), excelize.Style{CustomNumFmt: new(`yyyy"年"m"月"d"日"`)}, "2026-03-14 20:00:59"},
		{46095, excelize.Style{NumFmt: 14}, "2026-03-14"},
		{46095, excelize.Style{CustomNumFmt: new("dd/mm/yy hh:mm")}, "2026-03-14 00:00:00"},
		{20.0 / 24, excelize.Style{NumFmt: 20}, "20:00:00"},
	}
	file := excelize.NewFile()
	for i, c := range cases {
		cell, _ := excelize.CoordinatesToCellName(1, i+1)
		style, err := file.NewStyle(&c.format)
		if err := errors.Join(err, file.SetCellValue("Sheet1", cell, c.value), file.SetCellStyle("Sheet1", cell, cell, style)); err != nil {
			t.Fatal(err)
		}
	}
	err := errors.Join(file.SetCellValue("Sheet1", "B2", "merged"), file.MergeCell("Sheet1", "B2", "C4"))
	packed, writeErr := file.WriteToBuffer()
	book, openErr := Open(packed, MaxBytes)
	if err := errors.Join(err, writeErr, openErr); err != nil {
		t.Fatal(err)
	}
	err = book.Read("Sheet1", func(s *Sheet) error {
		for i, c := range cases {
			want := []string{c.want}
			if 1 <= i && i <= 3 {
				want = append(want, "merged")
			}
			if cells, line, err := s.Next(); !slices.Equal(cells, want) || line != i+1 {
				t.Errorf("row %d is %q, %v; want %q", line, cells, err, want)
			}
		}
		return nil
	})
	if err := errors.Join(err, book.Close()); err != nil {
		t.Fatal(err)
	}
}
