package banked

import (
	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
)

func (r *round[H, S]) dealt() bool { return r.phase != offering && r.phase != betting }

func (r *round[H, S]) checkMaySet(position int) error {
	switch {
	case !r.dealt():
		return refusal.IllegalMove.Errorf("nothing is dealt yet")
	case r.awaited().Has(position):
		return nil
	case r.set.Has(position):
		return refusal.IllegalMove.Errorf("your hands are already set")
	case r.banker().Has(position):
		return refusal.IllegalMove.Errorf("the banker sets last")
	default:
		return refusal.IllegalMove.Errorf("you have no bet in this round")
	}
}

func (r *round[H, S]) setHands(position int, hands *pb.SetHands, effect *table.Effect) error {
	if err := r.checkMaySet(position); err != nil {
		return err
	}
	one, other := hands.GetFront(), hands.GetRear()
	if len(one) == 0 {
		one, other = other, nil
	}
	if len(one) == 0 {
		return refusal.Invalid.Errorf("name the pieces of the front hand, the rear hand or both")
	}
	chosen, err := r.kit.Split(r.holdings[position], one, other)
	if err != nil {
		return err
	}
	r.settings[position], r.set = chosen, r.set|table.Only(position)
	effect.Move, effect.Shown = setHandsMove(r.kit.Show(chosen)), faceDownMove
	return nil
}

func setHandsMove(setting *pb.Setting) *pb.Move {
	return &pb.Move{Kind: &pb.Move_SetHands{SetHands: &pb.SetHands{Front: setting.GetFront().GetPieces(),
		Rear: setting.GetRear().GetPieces()}}}
}

func (r *round[H, S]) setHouseWay(position int, effect *table.Effect) error {
	if err := r.checkMaySet(position); err != nil {
		return err
	}
	r.setByWay(position)
	effect.Move = houseWayMove
	return nil
}

func (r *round[H, S]) setByWay(position int) {
	r.settings[position], _ = r.kit.HouseWay(r.holdings[position])
	r.set |= table.Only(position)
}
