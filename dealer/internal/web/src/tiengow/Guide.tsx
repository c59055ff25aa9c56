import type { TienGowFace } from "../api/types";
import { TileArt } from "../pieces/Art";
import { Sheet } from "../ui/Sheet";
import { Named, Row, suits } from "./Tiles";

const heaven = "r.w r.w r.w ... w.r w.r w.r";

/** Heaven and the nines, which give the game its name. */
export const Art = () => (
  <TileArt drawings={[heaven, heaven, "w.. .w. ..w ... w.w w.w w.w", "r.r r.r ... ... w.w .w. w.w"]} />
);

const examples = [
  ["5-5", "One tile", "is beaten by a higher tile of its suit."],
  ["3-3 3-3", "A civil pair", "is beaten by a higher civil pair."],
  ["2-6 3-5", "A military pair", "is both nines, eights, sevens or fives, and is beaten by a higher one."],
  ["4-4 2-5", "Two, three or four of a family", "are beaten by the same mix of a higher family."],
  ["2-4 1-2", "Gee Joon 至尊", "cannot be beaten when it is led, and beats nothing when it is not."],
] as const;

/** The game in pictures. The table's own figures are in its rules. */
export function Guide({ chart, rules }: { chart: TienGowFace[]; rules: string[] }) {
  return (
    <Sheet opener="How to play" title="How to play Tien Gow 天九">
      <p>
        Take the <strong>last trick</strong> and the others pay you. Every tile of a trick that you take is a stack
        (棟), and stacks cut what you pay if you lose. To follow, put out as many tiles as were led: beat them face up,
        or discard any face down.
      </p>
      {suits.map(({ military, name, chinese }) => (
        <section key={name} class="tg-guide">
          <h3>
            {name} {chinese}, from the highest
          </h3>
          <div class="tg-chart">
            {chart.map((face) => face.military === military && <Named key={face.tile} face={face} />)}
          </div>
        </section>
      ))}
      <section class="tg-guide">
        <h3>The four families, from the highest</h3>
        <div class="tg-chart">
          {[1, 2, 3, 4].map((family) => {
            const faces = chart.filter((face) => face.family === family);
            const [civil, military] = faces;
            return (
              <figure key={family}>
                <Row tiles={[civil?.tile ?? "", ...faces.map((face) => face.tile)]} />
                <figcaption>
                  {civil?.name} and {military?.name.toLowerCase()}s {civil?.chinese}
                  {military?.chinese}
                </figcaption>
              </figure>
            );
          })}
        </div>
      </section>
      <section class="tg-guide">
        <h3>What you can lead</h3>
        {examples.map(([tiles, name, words]) => (
          <p key={name} class="tg-example">
            <Row tiles={tiles.split(" ")} />
            <span>
              <strong>{name}</strong> {words}
            </span>
          </p>
        ))}
      </section>
      <h3>In full, at this table</h3>
      {rules.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Sheet>
  );
}
