package dealer

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games"
)

// Games lists the games that a table can play, with their rules and options. The default is first.
func Games() []*pb.Game { return games.Describe() }
