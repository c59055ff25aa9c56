import type { Play, View, WesternView } from "../api/types";
import { range } from "../fair/orders";
import { seatAt } from "../table/seats";
import { classes, count } from "../words";

function told(play?: Play): string {
  const move = play?.move;
  return move?.lay ? `Laid ${move.lay.tile}` : move?.draw ? "Drew" : move?.pass ? "Passed" : "";
}

/** Each seat: who has it, their score, their tiles and what they last did. */
export function Players({ view, western }: { view: View; western: WesternView }) {
  const partnered = view.table?.game === "partnership" && view.position > 0;
  return (
    <ul class="players" aria-label="Players">
      {western.seats.map(({ position, score, tileCount, ready }) => {
        const seat = seatAt(view, position);
        const last = told(view.plays.findLast((play) => play.position === position && !play.move?.endTurn));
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
              <bdi>{seat?.name ?? "Free seat"}</bdi>
              {position === view.position && <small>you</small>}
              {seat?.away && <small>away</small>}
              {partnered && Math.abs(position - view.position) === 2 && <small>partner</small>}
            </span>
            <strong class="score">
              <span class="unseen">Score </span>
              {score}
            </strong>
            <span class="doing">
              {view.dealt && (
                <span class="backs" aria-hidden="true">
                  {range(Math.min(tileCount, 7)).map((i) => (
                    <i key={i} />
                  ))}
                </span>
              )}
              {view.dealt
                ? [count(tileCount, "tile"), last].filter(Boolean).join(" · ")
                : ready
                  ? "Ready"
                  : `Seat ${position}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

/** The latest move, for a screen reader. */
export function Commentary({ view }: { view: View }) {
  const play = view.plays.at(-1);
  return (
    <p class="unseen" aria-live="polite">
      {play && told(play) && `${seatAt(view, play.position)?.name ?? ""}: ${told(play)}`}
    </p>
  );
}
