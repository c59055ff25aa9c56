import { useLayoutEffect, useRef } from "preact/hooks";
import type { BankedResult, BankedView } from "../api/types";
import { range } from "../fair/orders";
import { t } from "../language/say";
import { Spots } from "../pieces/Domino";
import { gameTitle } from "../state/games";
import { nameAt } from "../table/names";
import type { Sitting } from "../table/sitting";
import { classes } from "../words";
import { animateDeal } from "./deal";
import { placesAt } from "./places";
import { Position } from "./Position";

/** The table from above. The house is at the top, and the positions run counterclockwise. Those with no seat are not drawn. */
export function Felt({ sitting, banked, result }: { sitting: Sitting; banked: BankedView; result?: BankedResult }) {
  const { view, table } = sitting;
  const positions = table.game === "poker" ? 7 : 8;
  const felt = useRef<HTMLDivElement>(null);
  const first = banked.firstPosition;
  useLayoutEffect(() => {
    const deal = view.dealt && felt.current ? animateDeal(felt.current, first) : [];
    return () => deal.forEach((animation) => animation.cancel());
  }, [view.dealt, view.round, first]);

  const { dice, firstPosition } = result ?? banked;
  const total = dice.reduce((sum, die) => sum + die, 0);
  return (
    <div class="stage">
      <div
        class={classes(`felt cloth cloth-${table.game}`, table.seatCount === 1 && "private", result && "shown-down")}
        ref={felt}
        role="group"
        aria-label={t("The table")}
      >
        <div class="middle">
          <div
            class={classes("woodpile", view.dealt && "dealt")}
            role="img"
            aria-label={view.dealt ? t("All is dealt") : t("{n} stacks, face down", { n: positions })}
          >
            {range(positions).map((i) => (
              <span key={i} class="place">
                <i class="stack" />
              </span>
            ))}
          </div>
          <div
            key={result ? view.lastResult?.round : view.round}
            class={classes("dice", view.dealt && "thrown")}
            role="img"
            aria-label={
              total
                ? t("The dice show {total}: the first hand goes to {name}", {
                    total,
                    name: nameAt(view, firstPosition),
                  })
                : t("The dice cup")
            }
          >
            {total ? (
              dice.map((die, i) => (
                <svg key={i} class={`die die-${die}`} viewBox="-20 -20 40 40">
                  <Spots n={die} radius={die === 1 ? 7 : 4} />
                </svg>
              ))
            ) : (
              <i class="cup" />
            )}
          </div>
          <p class="print" aria-hidden="true">
            <span>{gameTitle(table.game)}</span>
            <small>
              {t("Banker takes copies")} · {table.price}
            </small>
          </p>
        </div>
        {placesAt(table.game, table.seatCount).map((place, position) => (
          <Position
            key={position}
            position={position}
            place={place}
            sitting={sitting}
            banked={banked}
            result={result}
          />
        ))}
      </div>
    </div>
  );
}
