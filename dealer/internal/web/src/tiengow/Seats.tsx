import type { TienGowView, Trick, View } from "../api/types";
import { range } from "../fair/orders";
import { t } from "../language/say";
import { signedMoney, toneOf } from "../money";
import { plateName } from "../table/names";
import { playedAt, seatAt } from "../table/seats";
import type { Ended } from "../table/sitting";
import { classes } from "../words";
import { Put, stackCount } from "./Tiles";

/** What lies on the felt: a deal in play, or the end of the last. */
export interface Lying {
  banker: number;
  bankFactor: number;
  seats: { stacks: number; bonusCents?: string }[];
  tricks: Trick[];
}

/**
 * The four seats in the order of play, each with its stacks and its part of the latest trick.
 * After a deal, those and the bank stay with whoever played it.
 */
export function Seats({ view, ended, game, lying }: { view: View; ended?: Ended; game: TienGowView; lying: Lying }) {
  const trick = lying.tricks.at(-1);
  const size = trick?.plays[0]?.tiles.length ?? 0;
  return (
    <ol class="tg-seats" aria-label={t("Players")}>
      {game.seats.map(({ position, ready }, i) => {
        const seat = seatAt(view, position);
        const played = playedAt(view, ended, position);
        const theirs = !ended || !!played;
        const { stacks = 0, bonusCents = "0" } = (theirs && lying.seats[i]) || {};
        const play = trick?.plays.find((made) => theirs && made.position === position);
        return (
          <li
            key={position}
            class={classes(
              `tg-side-${(position - (view.position || 1) + 4) % 4}`,
              !seat && "vacant",
              position === view.position && "own",
              view.awaited.includes(position) && "awaited",
              trick?.best === position && "best",
            )}
          >
            <div class="tg-plate">
              <bdi>
                {plateName((seat ? view.table?.seats : played && ended?.seats) ?? [], position) ?? t("Free seat")}
              </bdi>
              {position === view.position && <small class="you">{t("you")}</small>}
              <small class={classes(position === lying.banker && "tg-banker")}>
                {position === lying.banker
                  ? t("Bank 莊 ×{factor}", { factor: lying.bankFactor })
                  : t("Seat {seat}", { seat: position })}
              </small>
              <span class="tg-stacks" aria-hidden="true">
                {range(stacks).map((n) => (
                  <i key={n} />
                ))}
              </span>
              <small>{seat?.away ? t("Away") : !view.dealt && ready ? t("Ready") : stackCount(stacks)}</small>
              {bonusCents !== "0" && (
                <small class={toneOf(bonusCents)}>
                  <span class="wide-only">{t("Bonus")} </span>
                  {signedMoney(bonusCents)}
                </small>
              )}
            </div>
            <div class={classes("tg-put", size < 4 && "few")}>
              {play && <Put key={lying.tricks.length} play={play} size={size} />}
            </div>
          </li>
        );
      })}
    </ol>
  );
}
