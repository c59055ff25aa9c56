package rpc

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/grpc"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/internal/waysheet"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/houseway"
	"github.com/paigow/paigow/paigow/odds"
)

func (s operatorService) ImproveWay(request *pb.ImproveWayRequest, stream grpc.ServerStreamingServer[pb.ImproveWayResponse]) error {
	ctx, rules, name := stream.Context(), cmp.Or(int(request.GetRules()), usualProposals), request.GetWay().GetName()
	forPoker, gameErr := isPoker(request.GetWay().GetGame())
	game, err := tileGame(request.GetOptions(), request.GetBanking())
	switch {
	case forPoker:
		return refusal.Invalid.Errorf("rules are proposed for tiles only; a review of a poker way says which of its rules to look at")
	case rules < 1 || rules > maxProposals:
		return refusal.Invalid.Errorf("ask for 1 to %d rules, not %d", maxProposals, rules)
	case gameErr != nil || err != nil:
		return cmp.Or(gameErr, err)
	}
	end, err := s.beginStudy(ctx)
	if err != nil {
		return err
	}
	defer end()
	reader := s.tileReader(ctx)
	d, err := reader.sound(ctx, request.GetWay())
	if err != nil {
		return err
	}

	progress := reporting(reader.pace, func(share float64) error { return stream.Send(&pb.ImproveWayResponse{Progress: share}) })
	before, proposals, err := odds.Improve(ctx, d.way, game, odds.Improvement{Rules: rules, Progress: progress})
	if err != nil {
		return cmp.Or(ctx.Err(), refusal.Invalid.Wrap(err))
	}
	improved, err := waysheet.OfProposals(d.way.Name(), cmp.Or(name, "draft"), game, false, before, proposals)
	if err != nil {
		return err
	}
	way, err := houseway.Parse("", []byte(improved.YAML), func(string) (*houseway.Way, error) { return d.way, nil })
	if err != nil {
		return err
	}
	answer := &pb.WayImprovement{HouseEdgeBefore: before, Text: improved.YAML}
	for i, rule := range improved.Rules {
		answer.Proposals = append(answer.Proposals, &pb.WayProposal{Words: way.Rules()[i].Words, Frequency: rule.Frequency, Worth: rule.Worth, HouseEdge: rule.HouseEdge})
	}

	// A draft has no name to be extended by, and an installed way's name is likely to be the new one's too.
	if !d.standIn {
		answer.Text = withExceptions(d.text, improved.Rules)
		if whole, fault := reader.compile(ctx, "", []byte(answer.Text), nil); fault != nil || !setAlike(whole, way) {
			var table strings.Builder
			err = way.WriteCSV(&table)
			answer.Text = table.String()
		}
	}
	return cmp.Or(err, stream.Send(&pb.ImproveWayResponse{Progress: 1, Improvement: answer}))
}

// withExceptions puts rules first in a way's YAML, and keeps its comments. For any other text it gives none.
func withExceptions(text string, exceptions []waysheet.Exception) string {
	var document, added yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode || added.Encode(exceptions) != nil {
		return ""
	}
	way := document.Content[0]
	valueOf := func(key string) *yaml.Node {
		for pair := range slices.Chunk(way.Content, 2) {
			if strings.EqualFold(pair[0].Value, key) {
				return pair[1]
			}
		}
		return nil
	}
	scalar := func(value string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: value} }
	if valueOf("then") != nil {
		for _, rule := range added.Content {
			rule.Content = append(rule.Content, scalar("final"), scalar("true"))
		}
	}
	if rules := valueOf("rules"); rules != nil {
		added.Content = append(added.Content, rules.Content...)
		*rules = added
	} else {
		way.Content = append(way.Content, scalar("rules"), &added)
	}
	var written strings.Builder
	encoder := yaml.NewEncoder(&written)
	encoder.SetIndent(2)
	if encoder.Encode(&document) != nil {
		return ""
	}
	return written.String()
}

func setAlike(a, b *houseway.Way) bool {
	for class := range paigow.Class(paigow.ClassCount) {
		if a.Set(class.Holding()) != b.Set(class.Holding()) {
			return false
		}
	}
	return true
}
