package rpc

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/advice"
)

const maxPaperText = 200

func readPaper(given *pb.Paper) (waysheet.Paper, error) {
	if max(utf8.RuneCountInString(given.GetTitle()), utf8.RuneCountInString(given.GetDate())) > maxPaperText {
		return waysheet.Paper{}, refusal.Invalid.Errorf("a sheet's title and its date may each have up to %d characters", maxPaperText)
	}
	today := time.Now().Format(waysheet.DateLayout)
	return waysheet.Paper{Title: given.GetTitle(), Date: cmp.Or(given.GetDate(), today), LowHigh: given.GetLowHigh()}, nil
}

func sheetOf(way advice.Way, paper waysheet.Paper) (string, error) {
	var page strings.Builder
	err := waysheet.Of(way).WriteHTML(&page, paper)
	return validText(page.String()), err
}
