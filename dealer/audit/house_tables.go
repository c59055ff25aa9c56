package audit

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer/internal/houselog"
)

// A loggedTable is what the house log says of a table's journal: who is beside its entries, and where it has stood.
type loggedTable struct {
	people map[int64]loggedPeople
	marks  []loggedMark
	// furthest is the latest mark of the highest entry.
	furthest *pb.TableMark
	// differs says that the journal has been found to differ from a mark, which is reported once.
	differs bool
	// digest covers the round in progress, as far as it has been read.
	digest []byte
}

// loggedPeople are an author, or a player who sat.
type loggedPeople struct{ author, account, seat, name string }

type loggedMark struct {
	sequence int64
	// when and checkpoint are hashes.
	when, checkpoint uint32
}

func (h *houseAudit) table(id string) *loggedTable {
	if h.tables[id] == nil {
		h.tables[id] = &loggedTable{people: map[int64]loggedPeople{}}
	}
	return h.tables[id]
}

func (h *houseAudit) markOf(sequence, time, rounds int64, root []byte) loggedMark {
	var checkpoint struct {
		rounds int64
		root   tlog.Hash
	}
	checkpoint.rounds = rounds
	if rounds > 0 {
		copy(checkpoint.root[:], root)
	}
	return loggedMark{sequence, uint32(maphash.Comparable(h.seed, time)), uint32(maphash.Comparable(h.seed, checkpoint))}
}

func (h *houseAudit) followTables(c *houselog.Change) {
	switch c.GetAction() {
	case houselog.SeatTake:
		people := loggedPeople{account: c.GetAccountId(), seat: c.GetAfter()["seat"], name: c.Personal.GetAfter()["name"]}
		h.table(c.GetTableId()).people[c.GetSequence()] = people
	case houselog.TableOpen, houselog.TableChange, houselog.TableUnseat:
		h.table(c.GetTableId()).people[c.GetSequence()] = loggedPeople{author: houselog.AuthorOf(c.Change)}
	}
	for _, mark := range c.Marks {
		logged := h.table(mark.GetTableId())
		logged.marks = append(logged.marks, h.markOf(mark.GetSequence(), mark.GetTime(), mark.GetRounds(), mark.GetRoot()))
		if mark.GetSequence() >= logged.furthest.GetSequence() {
			logged.furthest = mark
		}
	}
}

// takeTable hands over what the log says of a table whose journal is about to be read.
func (h *houseAudit) takeTable(head *pb.TableHead) *loggedTable {
	id, own := head.GetTableId(), head.GetMark()
	logged := h.table(id)
	delete(h.tables, id)
	if h.hasLog() {
		logged.marks = append(logged.marks, h.markOf(own.GetSequence(), own.GetTime(), own.GetRounds(), own.GetRoot()))
	}
	slices.SortFunc(logged.marks, func(a, b loggedMark) int { return cmp.Compare(a.sequence, b.sequence) })
	return logged
}

// hideErased gives an erased player the one name, wherever an erasure that is under way has not got to yet.
func (h *houseAudit) hideErased(stored *pb.StoredEntry) {
	for _, occupants := range [][]*pb.Occupant{stored.GetBeside().GetOccupants(), stored.GetSeal().GetPlayers()} {
		for _, occupant := range occupants {
			if id := occupant.GetAccountId(); h.isErased(id) && occupant.GetName() != houselog.ErasedName {
				occupant.Name = houselog.ErasedName
				h.accounts[id].named = true
			}
		}
	}
}

// checkPeople holds the people beside an entry to the house log. A replay checks those beside a later opening.
func (t *tableAudit) checkPeople(stored *pb.StoredEntry, entry *pb.Entry) {
	sequence, beside := stored.GetSequence(), stored.GetBeside()
	if !t.house.hasLog() || entry.GetOpened() != nil && sequence > 1 {
		return
	}
	var people loggedPeople
	if len(beside.GetOccupants()) == 0 {
		people.author = houselog.JournalAuthor(beside)
	}
	for _, o := range beside.GetOccupants() {
		if o.GetAccountId() != "" {
			// Only one player sits down in an entry. The accounts of two are run together, so that they match no change.
			people.account += o.GetAccountId()
			people.seat = houselog.SeatValue(o.GetPosition())["seat"]
			people.name = o.GetName()
		}
	}
	logged := t.logged.people[sequence]
	if t.house.isErased(logged.account) {
		logged.name = houselog.ErasedName
	}
	if people == logged {
		return
	}
	fault := findingf(Altered, "entry %d names %s, and the house log names %s", sequence, people, logged)
	fault.Account = cmp.Or(logged.account, people.account)
	t.found(fault)
}

func (p loggedPeople) String() string {
	if p.account != "" {
		return printable(p.name) + " (" + printable(p.account) + ") in seat " + p.seat
	}
	return cmp.Or(printable(p.author), "nobody")
}

// checkMarks holds the table, as it stands after an entry, to where the house log says that it stood.
func (t *tableAudit) checkMarks(stored *pb.StoredEntry, at *timestamppb.Timestamp) {
	logged, sequence := t.logged, stored.GetSequence()
	for len(logged.marks) > 0 && logged.marks[0].sequence <= sequence {
		root := t.log.tree.Root()
		mark := logged.marks[0]
		now := t.house.markOf(sequence, at.AsTime().UnixNano(), t.log.tree.Size(), root[:])
		logged.marks = logged.marks[1:]
		switch {
		case logged.differs || mark.sequence < sequence:
		case mark.when != now.when:
			logged.differs = true
			t.found(findingf(Rewritten, "entry %d is not the one that the house log was told of: "+
				"the table was taken back, and played again", sequence))
		case mark.checkpoint != now.checkpoint && !t.log.broken:
			logged.differs = true
			t.found(findingf(Rewritten, "the rounds before entry %d are not those of the checkpoint in the house log", sequence))
		}
	}

	if len(stored.GetDigest()) == 0 || !t.house.hasLog() {
		return
	}
	logged.digest = houselog.Chain(logged.digest, stored.GetDigest())
	for _, mark := range []*pb.TableMark{logged.furthest, t.head.GetMark()} {
		if mark.GetSequence() == sequence && !bytes.Equal(mark.GetDigest(), logged.digest) && !logged.differs {
			logged.differs = true
			t.found(findingf(Altered, "the round in progress is not as the dealer stored it, up to entry %d", sequence))
		}
	}
}

// endMarks checks how the table stands at the end of its journal.
func (t *tableAudit) endMarks() {
	if !t.house.hasLog() || t.head.GetSequence() == 0 {
		return
	}
	switch listing, reached := t.head.GetListing(), t.logged.furthest.GetSequence(); {
	case reached > t.sequence:
		t.found(findingf(Rewritten, "the house log says that the table reached entry %d, and its journal ends at entry %d",
			reached, t.sequence))
	case t.head.GetMark().GetSequence() != t.sequence || t.head.GetMark().GetTableId() != t.id || t.logged.digest == nil:
		t.found(findingf(Altered, "the table's mark is not of its latest entries"))
	case t.inForce == nil:
	case !bytes.Equal(t.head.GetRules(), t.inForce.Digest) || listing.GetId() != t.id || listing.GetGame() != t.inForce.Message.GetGame():
		t.found(findingf(Altered, "the table is listed with another id, game or rules than its journal gives"))
	case listing.GetUnitCents() != 0 && (listing.GetCurrency() != t.currencyOf(t.book) || listing.GetDemo() != t.book.Demo):
		t.found(findingf(Altered, "the table is listed with other money than its journal gives"))
	}
}
