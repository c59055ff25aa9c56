package rpc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/textfile"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/poker"
)

const (
	// maxDraft is the most text that InstallWay can take as base64 within a request.
	maxDraft = 750 << 10
	// maxAncestors is how many installed ways, each extending the next, are read again for their rules.
	maxAncestors = 4
)

type compiledWay interface {
	MarshalBinary() ([]byte, error)
	Warnings() []string
}

// A wayReader reads the drafts of one game.
type wayReader[W compiledWay] struct {
	*Server
	named func(name string) (W, error)
	parse func(file string, data []byte, resolve func(name string) (W, error)) (W, error)
	sheet func(W) waysheet.Sheet
	pace  func() error
}

func (s *Server) tileReader(ctx context.Context) wayReader[*houseway.Way] {
	return wayReader[*houseway.Way]{s, s.Archive.Ways(ctx).Tiles, houseway.Parse, waysheet.OfTiles, s.Budget.PaceLongSteps(ctx)}
}

func (s *Server) pokerReader(ctx context.Context) wayReader[*poker.Way] {
	return wayReader[*poker.Way]{s, s.Archive.Ways(ctx).Poker, poker.ParseWay, waysheet.OfPoker, s.Budget.PaceLongSteps(ctx)}
}

// A draft is a way with the text that gives it.
type draft[W compiledWay] struct {
	way   W
	text  string
	notes []string
	// standIn says that the text only extends the way by its name, for want of its own.
	standIn bool
	// base is the installed way that a file extends, if any.
	base       string
	baseDigest []byte
}

// A draftFault is what is wrong with a file, as against the call.
type draftFault struct{ error }

// read gives a draft. After a draftFault it still has as much of the text as there is.
func (r wayReader[W]) read(ctx context.Context, given *pb.WayDraft) (d draft[W], err error) {
	switch given.GetWay().(type) {
	case nil:
		return d, refusal.Invalid.Errorf("give the way's name or its file")
	case *pb.WayDraft_Name:
		return r.byName(ctx, given.GetName(), nil)
	}
	source, notes, err := r.WaySource(given.GetFile(), given.GetEncoding(), maxDraft)
	switch {
	case err != nil:
		return d, draftFault{err}
	case len(source) > maxDraft || bytes.HasPrefix(source, []byte(poker.CompiledWayPrefix)):
		return d, draftFault{fmt.Errorf(`a way that is compiled, or over %d KiB, is installed with "paigow admin way install" and then given by its name`, maxDraft>>10)}
	}
	d.text, d.notes = validText(string(source)), notes
	d.way, err = r.parse("", source, func(name string) (none W, err error) {
		if d.baseDigest, err = r.wayDigest(ctx, name); err != nil {
			return none, err
		} else if d.baseDigest != nil {
			d.base = name
		}
		base, err := r.byName(ctx, name, nil)
		return base.way, err
	})
	if err != nil && !refusal.Unavailable.Matches(err) {
		err = draftFault{err}
	}
	return d, cmp.Or(r.pace(), err)
}

// sound is read for a call that has no use for a faulty file.
func (r wayReader[W]) sound(ctx context.Context, given *pb.WayDraft) (draft[W], error) {
	d, err := r.read(ctx, given)
	if fault, ok := errors.AsType[draftFault](err); ok {
		err = refusal.Invalid.Errorf("%v", fault)
	}
	return d, err
}

// compile reads a way's text. heirs are the installed ways that are being read, each of which extends the next.
func (r wayReader[W]) compile(ctx context.Context, name string, source []byte, heirs []string) (W, error) {
	return r.parse(name, source, func(base string) (none W, _ error) {
		if slices.Contains(heirs, base) {
			return none, errors.New("it extends a way that it has replaced")
		}
		d, err := r.byName(ctx, base, heirs)
		return d.way, err
	})
}

// byName finds a way. What tables deal by has lost its rules' text, so an installed way is compiled again from
// its file. That is used only if it comes out the same, since the way that it extends may have been replaced.
func (r wayReader[W]) byName(ctx context.Context, name string, heirs []string) (d draft[W], err error) {
	if d.way, err = r.named(name); err != nil {
		return d, err
	}
	d.text, d.standIn = fmt.Sprintf("name: %q\nextends: %q\nrules: []\n", "my-"+name, name), true
	source, err := r.Store.WaySource(ctx, name)
	if err != nil || source == nil || len(heirs) > maxAncestors || !utf8.Valid(source) {
		return d, err
	}
	if again, fault := r.compile(ctx, name, source, append(heirs, name)); fault == nil && sameWay(again, d.way) {
		d.way, d.text, d.standIn = again, string(source), false
	}
	return d, r.pace()
}

func sameWay(a, b compiledWay) bool {
	first, firstErr := a.MarshalBinary()
	second, secondErr := b.MarshalBinary()
	return firstErr == nil && secondErr == nil && bytes.Equal(first, second)
}

func (r wayReader[W]) show(ctx context.Context, given *pb.WayDraft) (*pb.ShowWayResponse, error) {
	d, err := r.read(ctx, given)
	response := &pb.ShowWayResponse{Text: d.text, Warnings: d.notes}
	if fault, ok := errors.AsType[draftFault](err); ok {
		response.Fault = &pb.WayFault{Message: validText(fault.Error())}
		if placed, ok := errors.AsType[*textfile.LineError](fault.error); ok {
			response.Fault.Line = int32(placed.Line)
		}
		return response, nil
	} else if err != nil {
		return nil, err
	}
	sheet, page := r.sheet(d.way), new(strings.Builder)
	err = sheet.WriteHTML(page)
	response.Name, response.Description, response.SheetHtml = sheet.Name, validText(sheet.Description), validText(page.String())
	response.Warnings = append(response.Warnings, d.way.Warnings()...)
	response.Base, response.BaseDigest = d.base, d.baseDigest
	return response, cmp.Or(err, r.pace())
}

func (s operatorService) ShowWay(ctx context.Context, request *pb.ShowWayRequest) (*pb.ShowWayResponse, error) {
	forPoker, err := isPoker(request.GetWay().GetGame())
	if err != nil {
		return nil, err
	}
	end, err := takePlace(ctx, s.reading, "reading another way")
	if err != nil {
		return nil, err
	}
	defer end()
	if forPoker {
		return s.pokerReader(ctx).show(ctx, request.GetWay())
	}
	return s.tileReader(ctx).show(ctx, request.GetWay())
}
