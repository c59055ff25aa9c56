import type { WesternResult } from "../api/types";
import { rich, t } from "../language/say";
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
  const ofMatch = result.matchWinners.length > 0;
  const winners = ofMatch ? result.matchWinners : result.winners;
  if (winners.length === 0) return t("A tied deal");
  const names = listed(winners.map((at) => (at === position ? t("you") : nameOf(at))));
  if (winners.length > 1 || winners[0] === position) {
    return capitalized(ofMatch ? t("{names} win the match", { names }) : t("{names} win the deal", { names }));
  }
  return capitalized(
    ofMatch ? t("{name} wins the match", { name: names }) : t("{name} wins the deal", { name: names }),
  );
}

function howItEnded({ deal, out, targetReached }: WesternResult, who: (position: number) => string): string {
  if (out) return t("Deal {deal}: {name} went out.", { deal, name: who(out) });
  return targetReached
    ? t("Deal {deal}: a play reached the target.", { deal })
    : t("Deal {deal}: nobody could play.", { deal });
}

/** How a deal ended: what each seat was left with, and what it scored. */
export function Scores({ result, position, nameOf }: Props) {
  const own = result.seats.find((seat) => seat.position === position);
  const net = own && <strong class={toneOf(own.netCents)}>{signedMoney(own.netCents)}</strong>;
  const who = (at: number) => (at === position ? t("You") : capitalized(nameOf(at)));
  return (
    <HighestHalf.Provider value={highestHalf(result)}>
      <table class="scores">
        <caption>{howItEnded(result, who)}</caption>
        <thead>
          <tr>
            <th scope="col">{t("Left in hand")}</th>
            <th scope="col">{t("Pips")}</th>
            <th scope="col">{t("Points")}</th>
            <th scope="col">{t("Score")}</th>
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
          {own.commissionCents === "0"
            ? rich("Over the match: {net}.", { net })
            : rich("Over the match: {net}, after a commission of {amount}.", {
                net,
                amount: money(own.commissionCents),
              })}
        </p>
      )}
    </HighestHalf.Provider>
  );
}
