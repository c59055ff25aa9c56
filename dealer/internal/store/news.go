package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// News is how dealers that share a store wake each other's watchers. It can be
// lost, so it is only a hint to look sooner, and a store that gives none is not down.
//
// A notification takes a lock on the whole server until it commits. So news of
// entries is sent after their commit, in batches, and only of the tables that
// another dealer has asked about. A message is the sender's name, and then lines:
//
//	hello                       it has begun to listen, and may have missed requests
//	wants TABLE                 it has watchers there
//	stored TABLE ENTRY URGENT
type news struct {
	name string
	// due signals that there is something to send.
	due chan struct{}

	mu sync.Mutex
	// asked and wanted say when this dealer, and any other, last asked about each table.
	asked, wanted map[string]time.Time
	lines         []string
}

// accessNews is a whole message, sent with the commit that changes a token or an account.
const accessNews = "access"

const (
	// askEvery is how often a dealer says again what it wants. A request lasts for three times as long.
	askEvery = 20 * time.Second
	// announceEvery is the least time between batches.
	announceEvery = 5 * time.Millisecond
	// linesInMessage keeps a message under PostgreSQL's 8,000 bytes.
	linesInMessage = 100
)

func newNews() *news {
	return &news{name: rand.Text(), due: make(chan struct{}, 1), asked: map[string]time.Time{}, wanted: map[string]time.Time{}}
}

// say needs the lock.
func (n *news) say(line string) {
	n.lines = append(n.lines, line)
	nudge(n.due)
}

func (n *news) stored(tableID string, sequence int64, urgent bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if _, wanted := n.wanted[tableID]; wanted {
		n.say(fmt.Sprint("stored ", tableID, " ", sequence, urgent))
	}
}

// Want asks other dealers for news of some tables. Ask again every few seconds for as long as they are watched.
func (s *Store) Want(tableIDs ...string) {
	if !s.Shared() {
		return
	}
	n, now := s.news, time.Now()
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, id := range tableIDs {
		if now.Sub(n.asked[id]) > askEvery {
			n.asked[id] = now
			n.say("wants " + id)
		}
	}
}

// take returns the lines to send, and forgets old requests.
func (n *news) take(tidy bool) (lines []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if tidy {
		stale := func(_ string, at time.Time) bool { return time.Since(at) > 3*askEvery }
		maps.DeleteFunc(n.asked, stale)
		maps.DeleteFunc(n.wanted, stale)
	}
	lines, n.lines = n.lines, nil
	return lines
}

func (n *news) greet() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.say("hello")
}

func (n *news) hear(message string, appended func(tableID string, sequence int64, urgent bool)) {
	lines := strings.Split(message, "\n")
	if lines[0] == n.name {
		return
	}
	for _, line := range lines[1:] {
		switch words := strings.Fields(line); {
		case len(words) == 4 && words[0] == "stored":
			sequence, _ := strconv.ParseInt(words[2], 10, 64)
			appended(words[1], sequence, words[3] == "true")
		case len(words) == 2 && words[0] == "wants":
			n.mu.Lock()
			n.wanted[words[1]] = time.Now()
			n.mu.Unlock()
		case line == "hello":
			n.mu.Lock()
			clear(n.asked)
			n.mu.Unlock()
		}
	}
}

// Follow exchanges news with other dealers, and tells of the entries that they append, until ctx ends.
func (s *Store) Follow(ctx context.Context, appended func(tableID string, sequence int64, urgent bool)) {
	if !s.Shared() {
		return
	}
	var announcing sync.WaitGroup
	defer announcing.Wait()
	announcing.Go(func() { s.announce(ctx) })

	for warned := (time.Time{}); ; {
		listening := func() {
			s.callers.forget()
			s.erasures.Add(1)
			s.news.greet()
		}
		err := s.backend.Listen(ctx, listening, func(message string) {
			switch message {
			case accessNews:
				s.callers.forget()
			case erasedNews:
				s.erasures.Add(1)
			default:
				s.news.hear(message, appended)
			}
		})
		if ctx.Err() != nil {
			return
		}
		s.callers.forget()
		if time.Since(warned) > time.Minute {
			warned = time.Now()
			s.log.Warn("news from other dealers has stopped; polling until it is back", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(250 * time.Millisecond):
		}
	}
}

func (s *Store) announce(ctx context.Context) {
	for tidying := time.Tick(askEvery); ; time.Sleep(announceEvery) {
		tidy := false
		select {
		case <-s.news.due:
		case <-tidying:
			tidy = true
		case <-ctx.Done():
			return
		}
		bounded, cancel := context.WithTimeout(ctx, patience)
		for lines := range slices.Chunk(s.news.take(tidy), linesInMessage) {
			// What is lost, the others find by polling.
			_ = s.backend.Announce(bounded, s.backend.Reader(), s.news.name+"\n"+strings.Join(lines, "\n"))
		}
		cancel()
	}
}
