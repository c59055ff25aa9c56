import type { TienGowResult, Trick } from "../api/types";
import { t } from "../language/say";
import { money, signedMoney, toneOf } from "../money";
import { withNames } from "../table/names";
import { capitalized, classes, paragraph } from "../words";
import { Put, Row, stackCount } from "./Tiles";

interface Props {
  result: TienGowResult;
  position: number;
  nameOf: (position: number) => string;
}

export const headlineOf = ({ result: { winner }, position, nameOf }: Props) =>
  winner === position ? t("You win the deal") : capitalized(t("{name} wins the deal", { name: nameOf(winner) }));

function whoPays(isOwn: boolean, payer: string, payee?: string): string {
  if (isOwn) return payee ? t("You pay {payee}", { payee }) : t("You pay nothing");
  return capitalized(payee ? t("{payer} pays {payee}", { payer, payee }) : t("{payer} pays nothing", { payer }));
}

function partInTrick(led: boolean, took: boolean): string {
  if (led) return took ? t("led, took it") : t("led");
  return took ? t("took it") : "";
}

/** How a deal was won, and how each payment is worked out. */
export function Settlement({ result, position, nameOf }: Props) {
  const who = (at: number) => (at === position ? t("you") : nameOf(at));
  const staked = result.unitCents !== "0";
  const own = result.seats[position - 1];
  return (
    <div class="tg-settlement">
      <p>{withNames(paragraph(...result.words), position, nameOf)}</p>
      <ul class="tg-payments" aria-label={t("Payments")}>
        {result.payments.map(({ payer, payee, base, cents, words }, i) => (
          <li key={i}>
            <span>{whoPays(payer === position, who(payer), base > 0 ? who(payee) : undefined)}</span>
            {staked && <strong>{money(cents)}</strong>}
            <small>{withNames(words, position, nameOf)}</small>
          </li>
        ))}
      </ul>
      <ul class="tg-totals" aria-label={t("Each seat’s hand and result")}>
        {result.seats.map(({ position: at, dealt, stacks, units, netCents, commissionCents }) => (
          <li key={at}>
            <span>
              {capitalized(who(at))}
              <small>
                {t("Seat {seat}", { seat: at })} · {stackCount(stacks)}
              </small>
            </span>
            <Row tiles={dealt} label={t("Dealt")} />
            <strong class={toneOf(BigInt(units))}>{staked ? signedMoney(netCents) : units}</strong>
            {commissionCents !== "0" && (
              <small>{t("After a commission of {amount}", { amount: money(commissionCents) })}</small>
            )}
          </li>
        ))}
      </ul>
      {own && staked && (
        <p class="fine">
          {t("A unit was {unit}. Of the {stake} that you put up, all that you did not lose has come back.", {
            unit: money(result.unitCents),
            stake: money(own.escrowCents),
          })}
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
      <summary>{t("The tricks")}</summary>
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
                    <small>{partInTrick(play === plays[0], at === best)}</small>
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
