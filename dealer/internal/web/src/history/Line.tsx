import type { Result, Round, StatementLine } from "../api/types";
import { useCheck, Verdict } from "../fair/Proof";
import { dayAndTime } from "../language/dates";
import { t } from "../language/say";
import { money, signedMoney, toneOf } from "../money";
import { gameTitle } from "../state/games";
import { roundLink } from "../state/route";
import { paragraph } from "../words";
import { usePast } from "./PastRound";
import { kindOf } from "./statement";

export function Line({ line, wallet, onOpen }: { line: StatementLine; wallet: boolean; onOpen: () => void }) {
  const { details, tableId, game } = line;
  // The dealer gives notice of whatever the player did not ask for.
  const withdrawn = line.kind === "LINE_KIND_REFUND" && t("You withdrew it, or left the table, before the deal.");
  const told = paragraph(...line.notices.map(({ text }) => text)) || withdrawn;
  const cells = (
    <>
      <span class="what">
        <strong>{tableId ? gameTitle(game) : kindOf(line)}</strong>
        <small>
          {tableId && `${tableId === game ? "" : `${tableId} · `}${t("Round {round}", { round: line.round })} · `}
          {dayAndTime(line.time)}
        </small>
      </span>
      {details?.result ? (
        <Outcome round={details} result={details.result} cents={BigInt(line.cents)} />
      ) : (
        <span class="how">{tableId && kindOf(line)}</span>
      )}
      <strong class={`net ${toneOf(line.cents)}`}>{signedMoney(line.cents)}</strong>
      {!wallet && (
        <span class="running" aria-label={t("Balance {amount}", { amount: money(line.balanceCents) })}>
          {money(line.balanceCents)}
        </span>
      )}
      {told && <small class="told">{told}</small>}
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
  const headline = past?.headline ?? "";
  return (
    <>
      <span class="how">
        {stake > 0n
          ? t("{headline}: {net}, counted here with your stake of {stake} from an earlier line", {
              headline,
              net: signedMoney(past?.net ?? 0n),
              stake: money(stake),
            })
          : stake < 0n
            ? t("{headline}; you put up {stake}", { headline, stake: money(-stake) })
            : headline}
      </span>
      <Verdict check={useCheck(round.tableId, round.game, result, round.part)} />
    </>
  );
}
