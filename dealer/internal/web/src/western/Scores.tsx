import type { WesternResult } from "../api/types";
import { money, signedMoney, toneOf } from "../money";
import { Domino, HighestHalf } from "../pieces/Domino";
import { halvesOf, highestHalf } from "../pieces/holding";
import { capitalized, classes, listed } from "../words";

interface Props {
  result: WesternResult;
  position: number;
  nameOf: (position: number) => string;
}

export function dealHeadline({ result, position, nameOf }: Props): string {
  const [winners, what] = result.matchWinners.length > 0 ? [result.matchWinners, "match"] : [result.winners, "deal"];
  if (winners.length === 0) return "A tied deal";
  const names = listed(winners.map((at) => (at === position ? "you" : nameOf(at))));
  return capitalized(`${names} ${winners.length > 1 || winners[0] === position ? "win" : "wins"} the ${what}`);
}

/** How a deal ended: what each seat was left with, and what it scored. */
export function Scores({ result, position, nameOf }: Props) {
  const own = result.seats.find((seat) => seat.position === position);
  const who = (at: number) => (at === position ? "You" : capitalized(nameOf(at)));
  return (
    <HighestHalf.Provider value={highestHalf(result)}>
      <table class="scores">
        <caption>
          Deal {result.deal}:{" "}
          {result.out
            ? `${who(result.out)} went out.`
            : result.targetReached
              ? "a play reached the target."
              : "nobody could play."}
        </caption>
        <thead>
          <tr>
            <th scope="col">Left in hand</th>
            <th scope="col">Pips</th>
            <th scope="col">Points</th>
            <th scope="col">Score</th>
          </tr>
        </thead>
        <tbody>
          {result.seats.map((seat) => (
            <tr key={seat.position} class={classes(result.winners.includes(seat.position) && "winner")}>
              <th scope="row">
                {who(seat.position)}
                <span class="left-over">
                  {seat.left.map((tile, i) => (
                    <Domino key={i} halves={halvesOf(tile)} />
                  ))}
                </span>
              </th>
              <td>{seat.pips}</td>
              <td>{seat.points ? `+${seat.points}` : 0}</td>
              <td>{seat.score}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {own && own.netCents !== "0" && (
        <p>
          Over the match: <strong class={toneOf(own.netCents)}>{signedMoney(own.netCents)}</strong>
          {own.commissionCents !== "0" && `, after a commission of ${money(own.commissionCents)}`}.
        </p>
      )}
    </HighestHalf.Provider>
  );
}
