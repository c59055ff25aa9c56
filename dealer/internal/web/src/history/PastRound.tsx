import { getReceipt } from "../api/dealer";
import type { Result, Round } from "../api/types";
import { Proof, useCheck, Verdict } from "../fair/Proof";
import { cannotShow, familyOf } from "../families";
import { signedMoney, toneOf } from "../money";
import { useAction } from "../state/async";
import { gameTitle } from "../state/games";
import { Notices } from "../table/Notices";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";

/** A history names nobody but its owner. */
const nameOf = (position: number) => (position ? `seat ${position}` : "the house");

async function download(table: string, round: string) {
  const { receipt } = await getReceipt(table, round);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(receipt), "\n"], { type: "application/json" }));
  link.download = `receipt-${table}-${round}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function PastRound({ round, result }: { round: Round; result: Result }) {
  const check = useCheck(round.tableId, round.game, result, round.part);
  const action = useAction();
  const position = round.players[0]?.position ?? 0;
  const past = familyOf(round.game)?.past(result, position, nameOf);
  const net = past?.net;
  const notices = round.part?.notices ?? [];
  return (
    <details class="panel past-round">
      <summary>
        <span class="what">
          <strong>{gameTitle(round.game)}</strong>
          <small>
            {round.tableId !== round.game && `${round.tableId} · `}Round {result.round} ·{" "}
            {new Date(round.endTime)
              .toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" })
              .replaceAll(" ", "\u00a0")}
          </small>
        </span>
        <span class="how">
          {past?.headline}
          {notices.some((notice) => notice.moves.length > 0) && (
            <small class="stood-in">The dealer moved for you</small>
          )}
        </span>
        <Verdict check={check} />
        <strong class={`net ${toneOf(net ?? 0n)}`}>{net !== undefined && signedMoney(net)}</strong>
      </summary>
      <div class="halves">
        <div>
          <Notices notices={notices} />
          {past?.detail ?? <Notice error={cannotShow(round.game)} />}
        </div>
        <div>
          <Proof check={check} result={result} />
          <Button disabled={action.busy} onPress={() => action.run(() => download(round.tableId, result.round))}>
            <Icon name="download" /> Download the receipt
          </Button>
          <Notice error={action.error} />
        </div>
      </div>
    </details>
  );
}
