//go:build browser

package web_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/paigow/paigow/dealer/internal/dealertest"
)

// playOut makes the first move that the page offers until the deal ends, and calls check before each.
func (p page) playOut(check func()) {
	p.t.Helper()
	const moves = ".ways button, .playable, .controls [data-landing]"
	for range 300 {
		next := await[string](p, script(`document.querySelector(".scores") ? "over"
			: !document.querySelector("[aria-busy=true]") && %s.split(", ").find(s => document.querySelector(s))`, moves))
		if next == "over" {
			return
		}
		check()
		p.click(next, "")
	}
	p.t.Fatal("the deal does not end")
}

// lineFaults lists the tiles of the line that overlap another, lie off the board or touch nothing.
const lineFaults = `(() => {
	const board = document.querySelector(".board").getBoundingClientRect();
	const boxes = [...document.querySelectorAll(".laid:has(.domino)")].map(e => e.getBoundingClientRect());
	const overlap = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
	return boxes.flatMap((box, i) =>
		box.left < board.left || box.right > board.right || box.top < board.top || box.bottom > board.bottom ? i + " is off the board"
		: boxes.slice(0, i).some(other => overlap(box, other) > 1) ? i + " overlaps"
		: i > 0 && overlap(box, boxes[i - 1]) < -1 ? i + " is adrift" : []);
})()`

func TestADominoDealAgainstBotsToItsEnd(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("draw", "draw", "stake=10 deals=1 hand-size=5 draw-limit=1 reserve=14"))
	player := house.Guest("Flo").Sit("draw")
	p := signIn(t, house, player, "/#/table/draw", phone)
	p.press("Play against bots for 10")
	p.sees(".standing", "Boneyard")
	p.playOut(p.fits)

	result := player.View().GetLastResult().GetWestern()
	for i, seat := range result.GetSeats() {
		p.sees(fmt.Sprintf(".scores tbody tr:nth-child(%d) td:nth-child(2)", i+1), fmt.Sprint(seat.GetPips()))
	}
	if shown, laid := p.labels(".line .domino"), result.GetLayout().GetTrains()[0].GetTiles(); len(shown) != len(laid) {
		t.Errorf("the line shows %q, but %d tiles were laid", shown, len(laid))
	}
	p.sees(".headline", "the match")
	p.sees(".verdict", "Shuffle verified")
	p.showsBalance(house, player)
}

func TestALongLineBendsToFit(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("long", "matador", "set=9 seats=4 hand-size=13 crosswise=true"))
	player := house.Guest("Gil").Sit("long")
	p := signIn(t, house, player, "/#/table/long", phone)
	p.sees(".own", "Gil")
	laid := dealertest.Play(player).GetWestern().GetLayout().GetTrains()[0].GetTiles()
	p.find("button", "Ready")
	if shown := p.labels(".line .domino"); len(shown) != len(laid) {
		t.Errorf("the line shows %d tiles of %d", len(shown), len(laid))
	}
	if faults := read[[]string](p, lineFaults); len(faults) > 0 {
		t.Errorf("in a line of %v: %q", laid, faults)
	}
}

func TestTrainsShowTheirMarksAndWhatCanBePlayed(t *testing.T) {
	t.Parallel()
	house := start(t, dealertest.Table("train", "mexican-train", "seats=2"))
	player, other := house.Guest("Hal").Sit("train"), house.Guest("Ida").Sit("train")
	p := signIn(t, house, player, "/#/table/train", phone)
	// Play on until the player can lay a tile while a train is marked.
	for range 2000 {
		if view := other.View(); slices.Contains(view.GetAwaited(), view.GetPosition()) {
			other.Do(view.GetChoices()[0].GetMove())
			continue
		}
		view := player.View()
		tiles := map[string]bool{}
		ends := map[string]bool{}
		marked := 0
		for _, choice := range view.GetChoices() {
			if lay := choice.GetMove().GetLay(); lay != nil {
				tiles[lay.GetTile()], ends[lay.GetEnd()] = true, true
			}
		}
		for _, train := range view.GetWestern().GetLayout().GetTrains() {
			if train.GetMarked() {
				marked++
			}
		}
		if marked == 0 || len(tiles) == 0 {
			player.Do(view.GetChoices()[0].GetMove())
			continue
		}

		await[bool](p,
			script(`[".playable", ".end.open", ".mark:not(.cover)"].map(s => document.querySelectorAll(s).length).join() === %s.join()`,
				[]int{len(tiles), len(ends), marked}))
		for tile := range tiles {
			p.find(".playable", "Play "+tile)
		}
		p.fits()
		return
	}
	t.Fatal("no train was marked while the player could lay a tile")
}
