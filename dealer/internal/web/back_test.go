//go:build browser

package web_test

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// back presses the browser's Back. A script could lose its page before it had answered,
// and chromedp's own action waits for a load, which a page from the back/forward cache does not have.
func (p page) back() {
	p.t.Helper()
	p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
		history, err := cdp.Call(ctx, target, cdppage.GetNavigationHistory, cdp.Empty{})
		if err != nil {
			return err
		}
		previous := history.Entries[history.CurrentIndex-1]
		_, err = cdp.Call(ctx, target, cdppage.NavigateToHistoryEntry, cdppage.NavigateToHistoryEntryParams{EntryID: previous.ID})
		return err
	}))
}
