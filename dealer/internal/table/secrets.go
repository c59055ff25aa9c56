package table

import (
	"google.golang.org/protobuf/proto"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// Shown gives the entry just applied as the other players may know it, or nil if they may know all of it.
func (s *State) Shown(entry *pb.Entry) *pb.Entry {
	played := entry.GetPlayed()
	if played == nil || s.finished || s.seedLost {
		return nil
	}
	shown := s.plays[len(s.plays)-1]
	if shown == played.GetPlay() {
		return nil
	}
	public := proto.CloneOf(entry)
	public.GetPlayed().Play = shown
	return public
}
