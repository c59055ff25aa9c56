import type { ComponentChildren } from "preact";
import type { TienGowFace } from "../api/types";
import { rich, t } from "../language/say";
import { TileArt } from "../pieces/Art";
import { Sheet } from "../ui/Sheet";
import { Named, Row, suits } from "./Tiles";

const heaven = "r.w r.w r.w ... w.r w.r w.r";

/** Heaven and the nines, which give the game its name. */
export const Art = () => (
  <TileArt drawings={[heaven, heaven, "w.. .w. ..w ... w.w w.w w.w", "r.r r.r ... ... w.w .w. w.w"]} />
);

const strong = (words: ComponentChildren) => <strong>{words}</strong>;

const examples = (): [string, ComponentChildren][] => [
  ["5-5", rich("<b>One tile</b> is beaten by a higher tile of its suit.", { b: strong })],
  ["3-3 3-3", rich("<b>A civil pair</b> is beaten by a higher civil pair.", { b: strong })],
  [
    "2-6 3-5",
    rich("<b>A military pair</b> is both nines, eights, sevens or fives, and is beaten by a higher one.", {
      b: strong,
    }),
  ],
  [
    "4-4 2-5",
    rich("<b>Two, three or four of a family</b> are beaten by the same mix of a higher family.", { b: strong }),
  ],
  [
    "2-4 1-2",
    rich("<b>Gee Joon 至尊</b> cannot be beaten when it is led, and beats nothing when it is not.", { b: strong }),
  ],
];

/** From the highest. */
const familyNames = () => [
  t("Heaven and nines 天九"),
  t("Earth and eights 地八"),
  t("Man and sevens 人七"),
  t("Goose and fives 鵝五"),
];

/** The game in pictures. The table's own figures are in its rules. */
export function Guide({ chart, rules }: { chart: TienGowFace[]; rules: string[] }) {
  return (
    <Sheet opener={t("How to play")} title={t("How to play Tien Gow 天九")}>
      <p>
        {rich(
          "Take the <b>last trick</b> and the others pay you. Every tile of a trick that you take is a stack (棟), " +
            "and stacks cut what you pay if you lose. To follow, put out as many tiles as were led: beat them face " +
            "up, or discard any face down.",
          { b: strong },
        )}
      </p>
      {suits().map(({ military, name }) => (
        <section key={name} class="tg-guide">
          <h3>{t("{suit}, from the highest", { suit: name })}</h3>
          <div class="tg-chart">
            {chart.map((face) => face.military === military && <Named key={face.tile} face={face} />)}
          </div>
        </section>
      ))}
      <section class="tg-guide">
        <h3>{t("The four families, from the highest")}</h3>
        <div class="tg-chart">
          {familyNames().map((name, i) => {
            const family = i + 1;
            const faces = chart.filter((face) => face.family === family);
            const [civil] = faces;
            return (
              <figure key={family}>
                <Row tiles={[civil?.tile ?? "", ...faces.map((face) => face.tile)]} />
                <figcaption>{name}</figcaption>
              </figure>
            );
          })}
        </div>
      </section>
      <section class="tg-guide">
        <h3>{t("What you can lead")}</h3>
        {examples().map(([tiles, words]) => (
          <p key={tiles} class="tg-example">
            <Row tiles={tiles.split(" ")} />
            <span>{words}</span>
          </p>
        ))}
      </section>
      <h3>{t("In full, at this table")}</h3>
      {rules.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Sheet>
  );
}
