import type { Play, View, WesternView } from "../api/types";
import { range } from "../fair/orders";
import { t } from "../language/say";
import { Domino } from "../pieces/Domino";
import { halvesOf } from "../pieces/holding";
import { plateName } from "../table/names";
import { playedAt, seatAt } from "../table/seats";
import type { Ended } from "../table/sitting";
import { classes, listed } from "../words";

function told(play?: Play): string {
  const { lay, turnUp, draw, pass } = play?.move ?? {};
  if (turnUp)
    return turnUp.missed ? t("{tile} missed", { tile: turnUp.tile }) : t("Turned {tile}", { tile: turnUp.tile });
  return lay ? t("Laid {tile}", { tile: lay.tile }) : draw ? t("Drew") : pass ? t("Passed") : "";
}

/** Each seat: who has it, their score, their tiles and what they last did. */
export function Players({ view, western, ended }: { view: View; western: WesternView; ended?: Ended }) {
  const lastDeal = ended?.result.western;
  const finals = lastDeal?.matchWinners.length ? lastDeal.seats : [];
  return (
    <ul class="players" aria-label={t("Players")}>
      {western.seats.map(({ position, score, points, partners, row, tileCount, ready }) => {
        const seat = seatAt(view, position);
        // A match's final score stays with whoever made it, until they are ready for another.
        const played = finals.length > 0 && !ready ? playedAt(view, ended, position) : undefined;
        const final = played && finals[position - 1]?.score;
        const last = view.plays.findLast((play) => play.position === position && !play.move?.endTurn);
        const scored = last?.move?.lay?.points ?? 0;
        return (
          <li
            key={position}
            class={classes(
              !seat && "vacant",
              position === view.position && "own",
              view.awaited.includes(position) && "awaited",
            )}
          >
            <span class="who">
              <bdi>
                {plateName((seat ? view.table?.seats : played && ended?.seats) ?? [], position) ?? t("Free seat")}
              </bdi>
              {position === view.position && <small class="you">{t("you")}</small>}
              {seat?.away && <small>{t("away")}</small>}
              {partners.includes(view.position) && <small>{t("partner")}</small>}
              {view.position === 0 && partners.length > 0 && (
                <small>{t("with seat {seats}", { seats: listed(partners.map(String)) })}</small>
              )}
            </span>
            <strong class="score">
              {scored > 0 && (
                <small key={points} class="scored">
                  +{scored}
                </small>
              )}
              <span class="unseen">{t("Score")} </span>
              {final ?? score + points}
            </strong>
            <span class="doing">
              {view.dealt && row.length === 0 && (
                <span class="backs" aria-hidden="true">
                  {range(Math.min(tileCount, 7)).map((i) => (
                    <i key={i} />
                  ))}
                </span>
              )}
              {view.dealt ? (
                <span>
                  {t("{n, plural, one {# tile} other {# tiles}}", { n: tileCount })}
                  {told(last) && <span class="did"> · {told(last)}</span>}
                </span>
              ) : ready ? (
                t("Ready")
              ) : (
                t("Seat {seat}", { seat: position }) + (played?.gone ? ` · ${t("now free")}` : "")
              )}
            </span>
            {row.length > 0 && position !== view.position && (
              <span class="their-row">
                {row.map((tile, i) => (tile ? <Domino key={i} halves={halvesOf(tile)} upright /> : <i key={i} />))}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** The latest move, for a screen reader. */
export function Commentary({ view }: { view: View }) {
  const play = view.plays.at(-1);
  const points = play?.move?.lay?.points ?? 0;
  const said = { name: plateName(view.table?.seats ?? [], play?.position ?? 0) ?? "", move: told(play), points };
  return (
    <p class="unseen" aria-live="polite">
      {said.move && (points ? t("{name}: {move}, scoring {points}", said) : t("{name}: {move}", said))}
    </p>
  );
}
