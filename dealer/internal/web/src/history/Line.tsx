import type { Result, Round, StatementLine } from "../api/types";
import { useCheck, Verdict } from "../fair/Proof";
import { money, signedMoney, toneOf } from "../money";
import { gameTitle } from "../state/games";
import { roundLink } from "../state/route";
import { pastOf } from "./PastRound";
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
        <Outcome round={details} result={details.result} />
      ) : (
        <span class="how">{tableId && kindOf(line)}</span>
      )}
      <strong class={`net ${toneOf(line.cents)}`}>{signedMoney(line.cents)}</strong>
      {!wallet && (
        <span class="running" aria-label={`Balance ${money(line.balanceCents)}`}>
          {money(line.balanceCents)}
        </span>
      )}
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

function Outcome({ round, result }: { round: Round; result: Result }) {
  return (
    <>
      <span class="how">{pastOf(round, result)?.headline}</span>
      <Verdict check={useCheck(round.tableId, round.game, result, round.part)} />
    </>
  );
}
