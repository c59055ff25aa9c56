// Package walletcall names the calls that a dealer makes to a wallet, and their transaction ids.
package walletcall

import (
	"fmt"
	"strconv"
	"strings"
)

// A Call is one of the wallet's calls that move money. Its transaction id follows from its debit's number.
type Call string

// The calls.
const (
	Debit    Call = "debit"
	Credit   Call = "credit"
	Rollback Call = "rollback"
)

// ID is the call's transaction id for a debit.
func (c Call) ID(debit int64) string { return fmt.Sprintf("%s-%016x", c, debit) }

// ParseID undoes [Call.ID], and reports whether a dealer could have made the id.
func ParseID(id string) (call Call, debit int64, ok bool) {
	prefix, digits, _ := strings.Cut(id, "-")
	call = Call(prefix)
	if call != Debit && call != Credit && call != Rollback || len(digits) != 16 || digits != strings.ToLower(digits) {
		return "", 0, false
	}
	number, err := strconv.ParseUint(digits, 16, 63)
	if err != nil || number == 0 {
		return "", 0, false
	}
	return call, int64(number), true
}
