//go:build browser

package web_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os/exec"
	"syscall"
	"testing"

	"github.com/paigow/paigow/dealer"
	"github.com/paigow/paigow/dealer/internal/child"
	"github.com/paigow/paigow/dealer/internal/crowd"
	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// A firefox is driven by WebDriver, which is JSON over HTTP.
type firefox struct {
	t       *testing.T
	address string
}

type object = map[string]any

func (f firefox) try(method, path string, request object, value any) error {
	body, _ := json.Marshal(request)
	sent, err := http.NewRequestWithContext(context.Background(), method, f.address+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	reply, err := http.DefaultClient.Do(sent)
	if err != nil {
		return err
	}
	defer func() { _ = reply.Body.Close() }()
	if body, err = io.ReadAll(reply.Body); err != nil || reply.StatusCode != http.StatusOK {
		return errors.Join(err, fmt.Errorf("%s %s: %s", path, request, body))
	}
	return json.Unmarshal(body, &struct{ Value any }{value})
}

func startFirefox(t *testing.T) firefox {
	browser, driver := dealertest.NeedProgram(t, "firefox-esr"), dealertest.NeedProgram(t, "geckodriver")
	address := dealertest.FreeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	child.Start(t, exec.CommandContext(context.Background(), driver, "--port", port, "--websocket-port", "0"), syscall.SIGTERM)
	f := firefox{t, "http://" + address}
	crowd.Eventually(t, "geckodriver listens", func() bool { return f.try(http.MethodGet, "/status", nil, nil) == nil })

	var session struct{ SessionID string }
	dealertest.Must(t, f.try(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": object{
		"timeouts": object{"implicit": patience.Milliseconds()},
		// With no names to look up, it reaches nothing but the dealer. With no motion, nothing moves under a click.
		"moz:firefoxOptions": object{
			"binary": browser, "args": []string{"-headless"}, "prefs": object{"network.dns.disabled": true, "ui.prefersReducedMotion": 1},
		},
	}}}, &session))
	f.address += "/session/" + session.SessionID
	t.Cleanup(func() { dealertest.Must(t, f.try(http.MethodDelete, "", nil, nil)) })
	return f
}

// find waits for an XPath to match, and returns the element's own address.
func (f firefox) find(xpath string) (path string) {
	f.t.Helper()
	var element map[string]string
	dealertest.Must(f.t, f.try(http.MethodPost, "/element", object{"using": "xpath", "value": xpath}, &element))
	for _, id := range element {
		path = "/element/" + id
	}
	return path
}

// click clicks a control once it is ready for that.
func (f firefox) click(xpath string) {
	f.t.Helper()
	control := f.find(xpath + `[not(@aria-disabled="true") and not(ancestor::*[@aria-busy="true"])]`)
	dealertest.Must(f.t, f.try(http.MethodPost, control+"/click", object{}, nil))
}

func TestARoundInFirefox(t *testing.T) {
	t.Parallel()
	f := startFirefox(t)
	house := dealertest.Start(t, dealer.Config{Tables: []dealer.TableConfig{dealertest.Table("tiles", "tiles", "set-timeout=10m")}})
	dealertest.Must(t, f.try(http.MethodPost, "/url", object{"url": house.URL()}, nil))
	for _, button := range []string{"Play Pai Gow", "Bet", "House way"} {
		f.click(fmt.Sprintf(`//button[starts-with(normalize-space(), %q)][@data-steady]`, button))
	}
	f.find(`//*[contains(@class, "verdict")][contains(., "Shuffle verified")]`)

	// Another player's seat can come only by the stream.
	house.Guest("Dee").Sit("tiles")
	f.find(`//*[contains(@class, "at-2")][contains(., "Dee")]`)
	f.click(`//a[.="History"]`)
	f.find(`//a[contains(@class, "statement-line")][contains(., "Shuffle verified")]`)
	if rounds := dealertest.CheckBooks(t, house.Config); rounds != 1 {
		t.Errorf("the store has %d rounds", rounds)
	}
}
