import type { Result, Round, StatementLine } from "../api/types";
import { useCheck, Verdict } from "../fair/Proof";
import { money, signedMoney, toneOf } from "../money";
import { gameTitle } from "../state/games";
import { roundLink } from "../state/route";
import { usePast } from "./PastRound";
import { kindOf } from "./statement";

export const whenOf = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" }).replaceAll(" ", "\u00a0");

export function Line({ line, wallet, onOpen }: { line: StatementLine; wallet: boolean; onOpen: () => void }) {
  const { details, tableId, game } = line;
  const cells = (
    <>
      <span class="what">
        <strong>{tableId ? gameTitle(game) : kindOf(line)}</strong>
        <small>
          {tableId && `${tableId === game ? "" : `${tableId} · `}Round ${line.round} · `}
          {whenOf(line.time)}
        </small>
      </span>
      {details?.result ? (
        <Outcome round={details} result={details.result} cents={BigInt(line.cents)} />
      ) : (
        <span class="how">{tableId && kindOf(line)}</span>
      )}
      <strong class={`net ${toneOf(line.cents)}`}>{signedMoney(line.cents)}</strong>
      {!wallet && (
        <span class="running" aria-label={`Balance ${money(line.balanceCents)}`}>
          {money(line.balanceCents)}
        </span>
      )}
      {line.notices.length > 0 && <small class="told">{line.notices.map(({ text }) => text).join(" ")}</small>}
    </>
  );
  return details ? (
    <a class="panel statement-line" href={roundLink(tableId, line.round)} onClick={onOpen}>
      {cells}
    </a>
  ) : (
    <div class="panel statement-line">{cells}</div>
  );
}

function Outcome({ round, result, cents }: { round: Round; result: Result; cents: bigint }) {
  const past = usePast(round, result);
  // A stake that went up in an earlier line, or that a later one settles, is in the amount but not the result.
  const stake = cents - BigInt(past?.net ?? 0);
  return (
    <>
      <span class="how">
        {past?.headline}
        {stake > 0n &&
          `: ${signedMoney(past?.net ?? 0n)}, counted here with your stake of ${money(stake)} from an earlier line`}
        {stake < 0n && `; you put up ${money(-stake)}`}
      </span>
      <Verdict check={useCheck(round.tableId, round.game, result, round.part)} />
    </>
  );
}
