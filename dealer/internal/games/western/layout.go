package western

import (
	"math"
	"slices"
	"sync"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/paigow/dominoes"
	"github.com/paigow/paigow/paigow/phrase"
)

// showLayout is a layout as the journal keeps it, with no words.
func showLayout(view dominoes.View) *pb.Layout {
	layout := &pb.Layout{}
	if view.Centre != nil {
		layout.Centre = view.Centre.String()
	}
	for _, train := range view.Trains {
		shown := &pb.Train{Owner: int32(train.Owner), Marked: train.Marked, Cover: train.Cover}
		if from := train.From; from != nil {
			parent := slices.IndexFunc(view.Trains, func(other dominoes.Train) bool { return other.ID == from.Train })
			shown.Branch = &pb.Branch{Train: int32(parent), Tile: int32(from.Index), Angle: int32(from.Angle)}
		}
		for _, tile := range train.Tiles {
			shown.Tiles = append(shown.Tiles,
				&pb.LaidTile{Left: int32(tile.Left), Right: int32(tile.Right), Crosswise: tile.Crosswise, Spinner: tile.Spinner})
		}
		for _, end := range train.Ends {
			shown.Ends = append(shown.Ends,
				&pb.OpenEnd{Id: end.At.ID(), Shows: convert[int32](end.Shows), Left: end.At.Side == dominoes.Left})
		}
		layout.Trains = append(layout.Trains, shown)
	}
	return layout
}

// Explain names the ends.
func (*game) Explain(result *pb.Result, language phrase.Language) {
	for _, train := range result.GetWestern().GetLayout().GetTrains() {
		for _, end := range train.GetEnds() {
			end.Name = endNames()[end.GetId()].In(language)
		}
	}
}

// endNames goes by id, which is all that a stored result has.
var endNames = sync.OnceValue(func() map[string]phrase.Phrase {
	names := map[string]phrase.Phrase{}
	for train := range math.MaxUint8 {
		for _, side := range []dominoes.Side{dominoes.Tip, dominoes.Left, dominoes.Right} {
			end := dominoes.End{Train: dominoes.TrainID(train), Side: side}
			names[end.ID()] = end.Say()
		}
	}
	return names
})
