import type { Pip } from "../api/types";
import { dominoes, range } from "../fair/orders";
import { Card } from "./Card";
import { Domino, HighestHalf } from "./Domino";
import { halvesOf } from "./holding";
import { Pips } from "./Tile";
import { gameNamed } from "../state/games";

/** Gee Joon and Teen, row by row. The lobby shows them before there is a token to ask for the chart with. */
const geeJoonAndTeen = [
  ".r. ... ... ... ... ... w.w",
  "w.w ... ... ... ... r.r r.r",
  ...Array<string>(2).fill("r.w r.w r.w ... w.r w.r w.r"),
];

const pipsOf = (drawing: string): Pip[] =>
  drawing
    .split(" ")
    .flatMap((marks, row) =>
      Array.from(marks).flatMap((mark, column) => (mark === "." ? [] : { column, row, red: mark === "r" })),
    );

// A few of a game's pieces, for show.

export function TileArt({ drawings = geeJoonAndTeen }: { drawings?: string[] }) {
  return (
    <div class="art art-tiles" aria-hidden="true">
      {drawings.map((drawing, i) => (
        <Pips key={i} pips={pipsOf(drawing)} label="" />
      ))}
    </div>
  );
}

export function CardArt() {
  return (
    <div class="art" aria-hidden="true">
      {["Jo", "As", "Kh", "Qc", "Jd"].map((card) => (
        <Card key={card} card={card} />
      ))}
    </div>
  );
}

/** A hand from the game's usual set. Its name picks the tiles, so that each game has its own. */
export function DominoArt({ game }: { game: string }) {
  const highest = Number(gameNamed(game)?.options.find((option) => option.key === "set")?.default ?? 6);
  const set = dominoes(highest).filter((tile) => !tile.startsWith("0"));
  const seed = Array.from(game).reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 9973, 0);
  const hand = range(3).flatMap((i) => set.splice((seed * (i + 1) + 7 * i) % set.length, 1));
  return (
    <div class="art art-dominoes" aria-hidden="true">
      <HighestHalf.Provider value={highest}>
        {hand.map((tile) => (
          <Domino key={tile} halves={halvesOf(tile)} upright />
        ))}
      </HighestHalf.Provider>
    </div>
  );
}
