package rpc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/housefile"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/waylang"
	"github.com/paigow/paigow/paigow/advice"
)

const (
	// maxDraft is the most text that InstallWay can take as base64 within a request.
	maxDraft = 750 << 10
	// maxAncestors is how many installed ways, each extending the next, are read again for their rules.
	maxAncestors = 4
)

// uploaded reads files that came in a call, and gathers what is to be said of them.
func uploaded(encoding string, notes *[]string) (files housefile.Files, err error) {
	files.Note = func(_, note string) { *notes = append(*notes, note) }
	files.Encoding, err = textfile.ParseEncoding(encoding, `the field "encoding"`)
	return files, err
}

// gameOfSource is the game that a way's file shows, or "".
func (s *Server) gameOfSource(ctx context.Context, source []byte) advice.Game {
	return advice.GameOfSource(source, func(extended string) advice.Game {
		game, _ := s.Archive.GameOfWay(ctx, extended) // a fault comes again when the way is compiled
		return game
	})
}

// A wayReader reads the drafts of one call, within the budget.
type wayReader struct {
	*Server
	pace func() error
}

func (s *Server) wayReader(ctx context.Context) wayReader {
	return wayReader{s, s.Budget.PaceLongSteps(ctx)}
}

// A draft is a way with the text that gives it.
type draft struct {
	// game is the one that it was read as, and gameOfFile any that a file shows.
	game, gameOfFile advice.Game
	way              advice.Way
	text             string
	notes            []string
	// standIn says that the text only extends the way by its name, for want of its own.
	standIn bool
	// base is the installed way that a file extends, if any.
	base       string
	baseDigest []byte
}

// A draftFault is what is wrong with a file, as against the call.
type draftFault struct{ error }

// read gives a draft. After a draftFault it still has as much of the text as there is.
func (r wayReader) read(ctx context.Context, given *pb.WayDraft) (draft, error) {
	game, err := advice.ParseGame(given.GetGame())
	if err != nil {
		return draft{}, refusal.Invalid.Wrap(err)
	}
	switch given.GetWay().(type) {
	case nil:
		return draft{}, refusal.Invalid.Errorf("give the way's name or its file")
	case *pb.WayDraft_File:
		return r.readFile(ctx, given)
	}
	if given.GetGame() == "" {
		its, err := r.Archive.GameOfWay(ctx, given.GetName())
		if err != nil {
			return draft{}, err
		}
		game = cmp.Or(its, game)
	}
	return r.byName(ctx, game, given.GetName(), nil)
}

func (r wayReader) readFile(ctx context.Context, given *pb.WayDraft) (d draft, _ error) {
	files, err := uploaded(given.GetEncoding(), &d.notes)
	if err != nil {
		return d, draftFault{err}
	}
	source, err := files.ReadWaySource("", bytes.NewReader(given.GetFile()), maxDraft)
	if err != nil {
		return d, draftFault{err}
	}
	if len(source) > maxDraft || bytes.HasPrefix(source, []byte(waylang.CompiledPokerPrefix)) {
		const text = `a way that is compiled, or over %d KiB, is installed with "paigow admin way install" and then given by its name`
		return d, draftFault{fmt.Errorf(text, maxDraft>>10)}
	}
	d.text = validText(string(source))
	d.gameOfFile = r.gameOfSource(ctx, source)
	d.game = cmp.Or(advice.Game(given.GetGame()), d.gameOfFile, advice.Games()[0])
	d.way, err = d.game.ParseWay("", source, func(name string) (_ advice.Way, err error) {
		if d.baseDigest, err = r.wayDigest(ctx, name); err != nil {
			return nil, err
		}
		if d.baseDigest != nil {
			d.base = name
		}
		base, err := r.byName(ctx, d.game, name, nil)
		return base.way, err
	})
	if ended := r.pace(); ended != nil {
		return d, ended
	}
	if err != nil && !refusal.Unavailable.Matches(err) {
		return d, draftFault{err}
	}
	return d, err
}

// extended finds the way that a text extends. Heirs are the installed ways that are being read, each of which extends the next.
func (r wayReader) extended(ctx context.Context, game advice.Game, heirs []string) advice.Resolver {
	return func(name string) (advice.Way, error) {
		if slices.Contains(heirs, name) {
			return nil, errors.New("it extends a way that it has replaced")
		}
		d, err := r.byName(ctx, game, name, heirs)
		return d.way, err
	}
}

// byName finds a way. What tables deal by has lost its rules' text, so an installed way is compiled again from
// its file. That is used only if it comes out the same, since the way that it extends may have been replaced.
func (r wayReader) byName(ctx context.Context, game advice.Game, name string, heirs []string) (draft, error) {
	way, err := r.Archive.Ways(ctx)(game, name)
	if err != nil {
		return draft{}, err
	}
	d := draft{game: game, way: way, standIn: true, text: fmt.Sprintf("name: %q\nextends: %q\nrules: []\n", "my-"+name, name)}
	source, err := r.Store.WaySource(ctx, name)
	if err != nil || source == nil || len(heirs) > maxAncestors || !utf8.Valid(source) {
		return d, err
	}
	again, fault := game.ParseWay(name, source, r.extended(ctx, game, append(heirs, name)))
	if fault == nil && storedAlike(again, way) {
		d = draft{game: game, way: again, text: string(source)}
	}
	return d, r.pace()
}

// storedAlike reports whether a way, if it were stored now, would read back as one that was stored before.
func storedAlike(way, stored advice.Way) bool {
	compiled, err := way.MarshalBinary()
	if err != nil {
		return false
	}
	back, err := advice.UnmarshalWay(compiled)
	return err == nil && advice.Digest(back) == advice.Digest(stored)
}

func (s operatorService) ShowWay(ctx context.Context, request *pb.ShowWayRequest) (*pb.ShowWayResponse, error) {
	paper, err := readPaper(request.GetPaper())
	if err != nil {
		return nil, err
	}
	end, err := takePlace(ctx, s.reading, "reading another way")
	if err != nil {
		return nil, err
	}
	defer end()
	reader := s.wayReader(ctx)
	d, err := reader.read(ctx, request.GetWay())
	response := &pb.ShowWayResponse{Text: d.text, Warnings: d.notes, Game: string(d.gameOfFile)}
	if fault, ok := errors.AsType[draftFault](err); ok {
		response.Fault = &pb.WayFault{Message: validText(fault.Error())}
		if placed, ok := errors.AsType[*textfile.LineError](fault.error); ok {
			response.Fault.Line = int32(placed.Line)
		}
		return response, nil
	} else if err != nil {
		return nil, err
	}

	if response.SheetHtml, err = sheetOf(d.way, paper); err != nil {
		return nil, err
	}
	response.Name = d.way.Name()
	response.Description = validText(d.way.Description())
	response.Warnings = append(response.Warnings, d.way.Warnings()...)
	response.Base = d.base
	response.BaseDigest = d.baseDigest
	response.ReviewIsSlow = d.game.ReviewIsSlow()
	return response, reader.pace()
}
