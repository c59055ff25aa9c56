// Package load drives dealers with simulated players, and measures them
// against their own health check.
package load

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/paigow/paigow/api"
	pb "github.com/paigow/paigow/api/paigowv1"
)

// A Run is one measurement.
type Run struct {
	Tables, Seats int
	// Duration is that of each of its three parts.
	Duration time.Duration
	// Dial returns a new connection with an operator's token, to the dealer that player n should use.
	Dial func(n int) (*api.Client, error)
	// Connections is how many the players share. Zero gives each their own.
	Connections int
	// Progress is told what is being done.
	Progress func(part string)
}

// A Report is what a run measured.
type Report struct {
	Players int `json:"players"`
	// Health is the health check, called by every player as fast as it answers.
	Health Measure `json:"health"`
	// Full is bets and moves, each made as soon as the table waits for it.
	Full Measure `json:"full"`
	// Half is the same, paced to half of that rate.
	Half Measure `json:"half"`
	// Ratio is Full's rate over Health's.
	Ratio float64 `json:"ratio"`
}

// Measure opens tables and accounts of its own, measures, and closes the tables.
func (r Run) Measure(ctx context.Context) (report Report, err error) {
	r.Progress("seating the players")
	crowd, err := r.seat(ctx)
	defer func() { err = errors.Join(err, crowd.leave(ctx)) }()
	if err != nil {
		return report, err
	}
	report.Players = len(crowd.players)

	watching, stop := context.WithCancel(ctx)
	defer stop()
	for _, p := range crowd.players {
		go p.watch(watching)
	}
	r.Progress("calling the health check and playing at full load, by turns")
	var checks, moves []time.Duration
	for range turns {
		someChecks, err := crowd.measure(ctx, r.Duration/turns, 0, (*player).checkHealth)
		if err != nil {
			return report, err
		}
		someMoves, err := crowd.measure(ctx, r.Duration/turns, 0, (*player).move)
		if err != nil {
			return report, err
		}
		checks, moves = append(checks, someChecks...), append(moves, someMoves...)
	}
	if report.Health, err = summarise(checks, r.Duration); err != nil {
		return report, err
	}
	if report.Full, err = summarise(moves, r.Duration); err != nil {
		return report, err
	}
	report.Ratio = report.Full.PerSecond / report.Health.PerSecond

	r.Progress("playing at half load")
	if moves, err = crowd.measure(ctx, r.Duration, report.Full.PerSecond/2, (*player).move); err != nil {
		return report, err
	}
	report.Half, err = summarise(moves, r.Duration)
	return report, err
}

// turns is how often the baseline and the play alternate, so that a machine whose speed drifts treats both alike.
const turns = 4

type crowd struct {
	connections []*api.Client
	tables      []string
	players     []*player
}

// atOnce is how many calls set the run up at a time.
const atOnce = 32

func (r Run) seat(ctx context.Context) (*crowd, error) {
	c := &crowd{players: make([]*player, r.Tables*r.Seats)}
	for n := range cmp.Or(r.Connections, len(c.players)) {
		connection, err := r.Dial(n)
		if err != nil {
			return c, err
		}
		c.connections = append(c.connections, connection)
	}
	run := strings.ToLower(rand.Text()[:6])
	c.tables = make([]string, r.Tables)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := range c.tables {
		group.Go(func() error {
			id := fmt.Sprintf("load-%s-%d", run, i+1)
			// The timers are long, so that every move counted is a player's own.
			_, err := c.connections[0].Operator.CreateTable(ctx, &pb.CreateTableRequest{TableId: id, Options: map[string]string{
				"seats": fmt.Sprint(r.Seats), "bet-timeout": "1h", "set-timeout": "1h", "idle-timeout": "1h",
			}})
			if err == nil {
				c.tables[i] = id
			}
			for n := i * r.Seats; n < (i+1)*r.Seats && err == nil; n++ {
				c.players[n], err = newPlayer(ctx, c.connections[n%len(c.connections)], id)
			}
			return err
		})
	}
	return c, group.Wait()
}

// leave has the players get up and closes their tables. The dealer finishes the rounds.
func (c *crowd) leave(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, p := range c.players {
		if p != nil {
			group.Go(func() error {
				_, err := p.Dealer.Leave(ctx, &pb.LeaveRequest{TableId: p.table, PlayOut: true})
				return err
			})
		}
	}
	err := group.Wait()
	for _, id := range c.tables {
		if id != "" {
			group.Go(func() error {
				_, err := c.connections[0].Operator.UpdateTable(ctx,
					&pb.UpdateTableRequest{TableId: id, Status: pb.TableStatus_TABLE_STATUS_CLOSED})
				return err
			})
		}
	}
	err = errors.Join(err, group.Wait())
	for _, connection := range c.connections {
		_ = connection.Close()
	}
	return err
}
