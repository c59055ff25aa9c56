import type { BankedResult, BetResult } from "../api/types";
import { money, signedMoney, sum, toneOf, type Cents } from "../money";
import { fates, Hands, Pieces } from "../pieces/Piece";
import { capitalized, named, sentence } from "../words";

const outcomes = { OUTCOME_WIN: "Win", OUTCOME_PUSH: "Push", OUTCOME_LOSE: "Lose", OUTCOME_UNSPECIFIED: "" };

const outcomeOf = (bet: BetResult) => outcomes[bet.outcome];

const betAt = (result: BankedResult, position: number) => result.bets.find((bet) => bet.position === position);
const banked = (result: BankedResult, position: number) => position > 0 && result.bank?.position === position;

/** All that a position won or lost, side bets included. Undefined if it did not play. */
export function netAt(result: BankedResult, position: number): bigint | undefined {
  if (banked(result, position)) return BigInt(result.bankerNetCents);
  const bet = betAt(result, position);
  return bet && sum([bet.netCents, ...bet.sideBets.map((side) => side.netCents)]);
}

export function headlineOf(result: BankedResult, position: number): string {
  const bet = betAt(result, position);
  return !bet ? "You banked" : bet.outcome === "OUTCOME_PUSH" ? "Push" : `You ${outcomeOf(bet).toLowerCase()}`;
}

export function Headline({ result, position }: { result: BankedResult; position: number }) {
  const net = position > 0 ? netAt(result, position) : undefined;
  return net === undefined ? null : (
    <p class={`headline ${toneOf(net)}`}>
      <span>{headlineOf(result, position)}</span> <strong>{signedMoney(net)}</strong>
    </p>
  );
}

/** Why each hand won, lost or copied, and where the money went. The viewer's own bet comes first. */
export function Showdown({
  result,
  position,
  nameOf,
}: {
  result: BankedResult;
  position: number;
  nameOf: (position: number) => string;
}) {
  const own = position > 0 ? betAt(result, position) : undefined;
  return (
    <div class="showdown">
      {own && <Bet bet={own} result={result} whose="Yours" />}
      {banked(result, position) && (
        <>
          <Hands setting={result.bankerSetting} />
          <dl class="terms">
            <Line
              label={result.bank?.coBank ? "Your half of the bets" : "Bets won less bets paid"}
              amount={sum([result.bankerNetCents, result.bankerCommissionCents])}
            />
            <Line label="Commission" amount={-BigInt(result.bankerCommissionCents)} />
          </dl>
        </>
      )}
      {result.bets
        .filter((bet) => bet !== own)
        .map((bet) => (
          <details key={bet.position} class="other">
            <summary>
              <span>{capitalized(nameOf(bet.position))}</span>
              <span class={toneOf(bet.netCents)}>
                {outcomeOf(bet)} {bet.netCents !== "0" && signedMoney(bet.netCents)}
              </span>
            </summary>
            <Bet bet={bet} result={result} whose="Theirs" />
          </details>
        ))}
    </div>
  );
}

function Bet({ bet, result, whose }: { bet: BetResult; result: BankedResult; whose: string }) {
  const covered = bet.actionCents === bet.wagerCents ? "" : `, of which the bank covered ${money(bet.actionCents)}`;
  return (
    <>
      {(["front", "rear"] as const).map((side) => {
        const fate = fates[bet[side]?.winner ?? "WINNER_UNSPECIFIED"];
        return (
          <div key={side} class="duel">
            <span class="versus">
              <span role="group" aria-label={whose}>
                <Pieces pieces={bet.setting?.[side]?.pieces} />
              </span>
              <small aria-hidden="true">v</small>
              <span role="group" aria-label="The banker’s">
                <Pieces pieces={result.bankerSetting?.[side]?.pieces} />
              </span>
            </span>
            <p>
              <strong class={fate?.tone}>
                {capitalized(side)} hand: {fate?.word.toLowerCase()}
              </strong>
              {sentence(bet[side]?.reason ?? "")}
            </p>
          </div>
        );
      })}
      {bet.note && <p>{sentence(bet.note)}</p>}
      <dl class="terms">
        <Line label={`Bet of ${money(bet.wagerCents)}${covered}`} amount={sum([bet.netCents, bet.commissionCents])} />
        {bet.commissionCents !== "0" && <Line label="Commission" amount={-BigInt(bet.commissionCents)} />}
        {bet.sideBets.map((side) => (
          <Line
            key={side.payTable}
            label={`${named(side.payTable)}: ${side.line ? named(side.line) : "lost"}`}
            amount={side.netCents}
          />
        ))}
      </dl>
    </>
  );
}

function Line({ label, amount }: { label: string; amount: Cents }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{signedMoney(amount)}</dd>
    </div>
  );
}
