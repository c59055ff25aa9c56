package waysheet

import (
	"github.com/paigow/paigow/internal/tileart"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/advice"
	"github.com/paigow/paigow/paigow/houseway"
)

// addTiles gives each rule its share of holdings, and its examples.
func (s *Sheet) addTiles(way *houseway.Way) {
	decided := make([][]paigow.Holding, len(s.Rules))
	for class := range paigow.Class(paigow.ClassCount) {
		i := way.RuleIndex(class.Holding())
		decided[i] = append(decided[i], class.Holding())
		s.Rules[i].Frequency += float64(class.Size()) / paigow.HoldingCount
	}
	for i, holdings := range decided {
		rule := &s.Rules[i]
		for j, holding := range holdings {
			setting := way.Set(holding)
			isTable := rule.Text == ""
			if !isTable && j == len(holdings)/2 || isTable && !bestInBothHands(setting) {
				rule.Examples = append(rule.Examples, tileExample(setting))
			}
		}
	}
}

func tileExample(s paigow.Setting) Example {
	front, rear := s.Front().Tiles(), s.Rear().Tiles()
	e := Example{Holding: s.Holding().String(), frontArt: tileart.Tiles(front[:]...), rearArt: tileart.Tiles(rear[:]...)}
	e.Front = advice.Hand{Pieces: faces(front[:]), Name: s.Front().SayName()}
	e.Rear = advice.Hand{Pieces: faces(rear[:]), Name: s.Rear().SayName()}
	for _, tile := range s.Holding().Tiles() {
		e.codes += tile.Code() + " "
	}
	return e
}

func bestInBothHands(setting paigow.Setting) bool {
	for _, other := range setting.Holding().Settings() {
		if paigow.GeeLast.Compare(other.Front(), setting.Front()) > 0 || paigow.GeeLast.Compare(other.Rear(), setting.Rear()) > 0 {
			return false
		}
	}
	return true
}
