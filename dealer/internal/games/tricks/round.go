package tricks

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"time"
	"unicode"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/games/family"
	"github.com/paigow/paigow/dealer/internal/refusal"
	"github.com/paigow/paigow/dealer/internal/table"
	"github.com/paigow/paigow/paigow"
	"github.com/paigow/paigow/paigow/tiengow"
)

var everyone = table.Only(tiengow.Seats+1) - table.Only(1)

type round struct {
	*game
	// bank stands for as long as people are just those who sit. Bots leave after each deal, so they do not count.
	bank          tiengow.Bank
	people        table.Positions
	seated, ready table.Positions
	// held can differ between seats, if the bank was given up while they were getting ready. That only lowers the need.
	held     [tiengow.Seats + 1]paigow.Cents
	noStake  bool
	deadline time.Time

	deal *tiengow.Deal // nil until everyone is ready
	over bool
}

func (g *game) Open(carry *pb.Carry, seated table.Positions, _ time.Time) table.Round {
	carried := carry.GetTienGow()
	r := &round{game: g, seated: seated, bank: tiengow.Bank{Seat: int(carried.GetBanker()), Factor: int(carried.GetBankFactor())}}
	for _, position := range carried.GetPeople() {
		r.people |= table.Only(int(position))
	}
	r.notePeople(seated)
	return r
}

func (r *round) notePeople(people table.Positions) {
	if people != r.people {
		r.people, r.bank = people, tiengow.Bank{}
	}
}

// unit is what one is worth in this deal.
func (r *round) unit() paigow.Cents {
	if r.noStake {
		return 0
	}
	return r.Stake
}

func (r *round) Staked(position int) int64 { return int64(r.held[position]) }

func (r *round) Standing() table.Standing {
	standing := table.Standing{Deadline: r.deadline, Carry: r.carry}
	switch {
	case r.over:
		standing.AtRest = true
	case r.deal != nil:
		standing.UnderWay, standing.Held, standing.Awaited = true, everyone, table.Only(r.deal.Turn())
	default:
		standing.AtRest, standing.Awaited = r.ready == 0, r.seated&^r.ready
	}
	return standing
}

func (r *round) carry() *pb.Carry {
	carry := &pb.TienGowCarry{}
	if r.bank.Seat != 0 {
		carry.Banker, carry.BankFactor = int32(r.bank.Seat), int32(r.bank.Factor)
		for position := range r.people.All() {
			carry.People = append(carry.People, int32(position))
		}
	}
	return &pb.Carry{Family: &pb.Carry_TienGow{TienGow: carry}}
}

func (r *round) Apply(command table.Command) (effect table.Effect, err error) {
	switch move := command.Move.GetKind().(type) {
	case nil:
		r.reseat(command, &effect)
	case *pb.Move_Ready:
		err = r.getReady(command, &effect)
	case *pb.Move_Withdraw:
		err = r.withdraw(command.Position, &effect)
	case *pb.Move_PutOut:
		err = r.putOut(command, move.PutOut, &effect)
	default:
		err = refusal.IllegalMove.Errorf("that is another game's move; at Tien Gow, get ready and then put tiles out")
	}
	return effect, err
}

func (r *round) reseat(command table.Command, effect *table.Effect) {
	if r.deal != nil {
		return
	}
	r.seated = command.Seated
	r.notePeople(command.Seated &^ command.Bots)
	if command.Void {
		r.release(r.ready, effect)
		r.noStake = command.NoStake
	}
	r.release(r.ready&^r.seated, effect)
}

// release lets players out of a deal that has not begun.
func (r *round) release(players table.Positions, effect *table.Effect) {
	for position := range players.All() {
		effect.Stake(position, -r.Staked(position))
		r.held[position] = 0
	}
	r.ready &^= players
}

func (r *round) withdraw(position int, effect *table.Effect) error {
	switch {
	case r.deal != nil:
		return refusal.IllegalMove.Errorf("the tiles are dealt, so your stake stays until the deal ends")
	case !r.ready.Has(position):
		return refusal.IllegalMove.Errorf("you have no stake to withdraw")
	}
	r.release(table.Only(position), effect)
	effect.Move = family.Withdraw
	return nil
}

func (r *round) getReady(command table.Command, effect *table.Effect) error {
	position := command.Position
	if r.ready.Has(position) {
		return refusal.IllegalMove.Errorf("you are already in this deal")
	}
	if r.ready|table.Only(position) == everyone {
		deal, err := r.rules.Deal(r.bank, command.Shuffle(everyone))
		if err != nil {
			return err
		}
		r.deal, r.deadline = deal, command.Time.Add(r.TurnTime)
	}
	r.ready |= table.Only(position)
	r.held[position] = r.escrow(r.unit(), r.bank)
	effect.Stake(position, r.Staked(position))
	effect.Move = family.Ready
	return nil
}

func (r *round) putOut(command table.Command, putOut *pb.PutOut, effect *table.Effect) error {
	if r.deal == nil {
		return refusal.IllegalMove.Errorf("nothing is dealt yet")
	}
	move, err := readMove(putOut)
	if err != nil {
		return refusal.Invalid.Wrap(err)
	}
	if err := r.deal.Apply(command.Position, move); errors.Is(err, tiengow.ErrNotHeld) {
		return refusal.PieceNotHeld.Wrap(err)
	} else if err != nil {
		return refusal.IllegalMove.Wrap(err)
	}
	effect.Move, r.deadline = showMove(move), command.Time.Add(r.TurnTime)
	if move.FaceDown {
		effect.Shown = showMove(tiengow.Move{FaceDown: true})
	}
	if ended, over := r.deal.Result(); over {
		r.pay(ended, effect)
	}
	return nil
}

func readMove(putOut *pb.PutOut) (tiengow.Move, error) {
	move := tiengow.Move{FaceDown: putOut.GetFaceDown()}
	if len(putOut.GetTiles()) > tiengow.HandSize {
		return move, fmt.Errorf("the move names %d tiles, and a hand has %d", len(putOut.GetTiles()), tiengow.HandSize)
	}
	for _, text := range putOut.GetTiles() {
		// A Pai Gow name can stand for two tiles that differ here, as Gee Joon does.
		if strings.ContainsFunc(text, unicode.IsLetter) {
			return move, fmt.Errorf("%.20q is not a tile's pips, such as 4-5", text)
		}
		tile, err := paigow.ParseTile(text)
		if err != nil {
			return move, err
		}
		move.Tiles = append(move.Tiles, tile)
	}
	return move, nil
}

func showMove(move tiengow.Move) *pb.Move {
	return &pb.Move{Kind: &pb.Move_PutOut{PutOut: &pb.PutOut{Tiles: faces(move.Tiles), FaceDown: move.FaceDown}}}
}

func (r *round) Chooser(position int) func() *pb.Move {
	if r.deal == nil {
		return func() *pb.Move { return family.Ready }
	}
	view, rules := r.deal.View(position), r.rules
	return func() *pb.Move {
		// Seeded from the view alone, so the choice can be made again and tells nothing hidden.
		seen := fnv.New64a()
		fmt.Fprint(seen, faces(view.Hand), view.Tricks)
		return showMove(tiengow.DefaultBot.Move(rules, view, rand.New(rand.NewPCG(seen.Sum64(), 0))))
	}
}
