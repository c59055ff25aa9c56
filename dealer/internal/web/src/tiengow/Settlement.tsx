import type { TienGowResult, Trick } from "../api/types";
import { money, signedMoney, toneOf } from "../money";
import { withNames } from "../table/seats";
import { capitalized, classes, count } from "../words";
import { Put, Row } from "./Tiles";

interface Props {
  result: TienGowResult;
  position: number;
  nameOf: (position: number) => string;
}

export const headlineOf = ({ result: { winner }, position, nameOf }: Props) =>
  winner === position ? "You win the deal" : `${capitalized(nameOf(winner))} wins the deal`;

/** How a deal was won, and how each payment is worked out. */
export function Settlement({ result, position, nameOf }: Props) {
  const who = (at: number) => (at === position ? "you" : nameOf(at));
  const staked = result.unitCents !== "0";
  const own = result.seats[position - 1];
  return (
    <div class="tg-settlement">
      <p>{withNames(result.words.join(" "), position, nameOf)}</p>
      <ul class="tg-payments" aria-label="Payments">
        {result.payments.map(({ payer, payee, base, cents, words }, i) => (
          <li key={i}>
            <span>
              {capitalized(who(payer))} {payer === position ? "pay" : "pays"} {base > 0 ? who(payee) : "nothing"}
            </span>
            {staked && <strong>{money(cents)}</strong>}
            <small>{withNames(words, position, nameOf)}</small>
          </li>
        ))}
      </ul>
      <ul class="tg-totals" aria-label="Each seat’s hand and result">
        {result.seats.map(({ position: at, dealt, stacks, units, netCents, commissionCents }) => (
          <li key={at}>
            <span>
              {capitalized(who(at))}
              <small>
                Seat {at} · {count(stacks, "stack")}
              </small>
            </span>
            <Row tiles={dealt} label="Dealt" />
            <strong class={toneOf(BigInt(units))}>{staked ? signedMoney(netCents) : units}</strong>
            {commissionCents !== "0" && <small>After a commission of {money(commissionCents)}</small>}
          </li>
        ))}
      </ul>
      {own && staked && (
        <p class="fine">
          A unit was {money(result.unitCents)}. Of the {money(own.escrowCents)} that you put up, all that you did not
          lose has come back.
        </p>
      )}
      <Tricks tricks={result.tricks} who={who} />
    </div>
  );
}

/** Tricks that are taken, a row each, with the seats in columns. */
export function Tricks({ tricks, who }: { tricks: Trick[]; who: (position: number) => string }) {
  const seats = [1, 2, 3, 4];
  return tricks.length === 0 ? null : (
    <details class="tg-tricks">
      <summary>The tricks</summary>
      <table>
        <thead>
          <tr>
            {seats.map((at) => (
              <th key={at} scope="col">
                {capitalized(who(at))}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tricks.map(({ plays, best, words }, i) => (
            <tr key={i} title={words}>
              {seats.map((at) => {
                const play = plays.find((made) => made.position === at);
                return (
                  <td key={at} class={classes(at === best && "best")}>
                    {play && <Put play={play} size={plays[0]?.tiles.length ?? 0} />}
                    <small>{[play === plays[0] && "led", at === best && "took it"].filter(Boolean).join(", ")}</small>
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
