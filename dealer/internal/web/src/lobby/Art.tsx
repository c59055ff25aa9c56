import type { Pip } from "../api/types";
import { Card } from "../pieces/Card";
import { Domino, HighestHalf } from "../pieces/Domino";
import { Pips } from "../pieces/Tile";

/** Gee Joon and Teen, row by row. The lobby shows them before there is a token to ask for the chart with. */
const drawings = [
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

const runs: Record<string, number[] | undefined> = {
  draw: [2, 6, 4],
  block: [0, 5, 3],
  partnership: [1, 4, 6],
  "basic-trains": [7, 9, 11],
  "mexican-train": [8, 12, 5],
};

/** A few of a game's pieces, for show. */
export function Art({ game }: { game: string }) {
  const [left = 1, middle = 0, right = 2] = runs[game] ?? [];
  const [before, after] = game === "matador" ? [6, 5] : [middle, middle];
  return (
    <div class={`art art-${game}`} aria-hidden="true">
      {game === "tiles" ? (
        drawings.map((drawing, i) => <Pips key={i} pips={pipsOf(drawing)} label="" />)
      ) : game === "poker" ? (
        ["Jo", "As", "Kh", "Qc", "Jd"].map((card) => <Card key={card} card={card} />)
      ) : (
        <HighestHalf.Provider value={Math.max(middle, right)}>
          <Domino halves={[left, before]} />
          <Domino halves={[middle, middle]} upright />
          <Domino halves={[after, right]} />
        </HighestHalf.Provider>
      )}
    </div>
  );
}
