package table

import pb "github.com/paigow/paigow/api/paigowv1"

// repaid are the players to whom an entry gives back a stake that no result has settled.
func repaid(entry *pb.Entry) (positions Positions) {
	if entry.GetResult() != nil {
		return 0
	}
	for _, movement := range entry.GetMovements() {
		position := int(movement.GetPosition())
		if movement.GetPurse() == pb.Purse_PURSE_PLAYER && movement.GetCents() > 0 && position > 0 && position <= MaxSeats {
			positions |= Only(position)
		}
	}
	return positions
}

// noteReturns tells each player whose stake an entry gives back, unless they withdrew it or lost their seat with it.
func (n *News) noteReturns(entry *pb.Entry) {
	play := entry.GetPlayed().GetPlay()
	for position := range repaid(entry).All() {
		withdrew := int(play.GetPosition()) == position && play.GetMove().GetWithdraw() != nil
		if !withdrew && int(entry.GetLeft().GetPosition()) != position {
			n.add(int32(position), report{kind: pb.NoticeKind_NOTICE_KIND_RETURNED, cause: returnCause(entry)})
		}
	}
}

func returnCause(entry *pb.Entry) pb.ReturnCause {
	switch change := entry.GetCalledOff().GetChanged(); {
	case GivesUp(entry):
		return pb.ReturnCause_RETURN_CAUSE_RESTORED
	case entry.GetRestored() != nil:
		return pb.ReturnCause_RETURN_CAUSE_NEW_SEED
	case entry.GetSat().GetBot():
		return pb.ReturnCause_RETURN_CAUSE_BOTS
	case change == nil:
		return pb.ReturnCause_RETURN_CAUSE_NO_BETS
	case change.GetStatus() == pb.TableStatus_TABLE_STATUS_CLOSED:
		return pb.ReturnCause_RETURN_CAUSE_CLOSED
	case change.GetStatus() == pb.TableStatus_TABLE_STATUS_PAUSED:
		return pb.ReturnCause_RETURN_CAUSE_PAUSED
	case change.GetAfresh():
		return pb.ReturnCause_RETURN_CAUSE_TERMS_CHANGED
	default:
		return pb.ReturnCause_RETURN_CAUSE_CALLED_OFF
	}
}
