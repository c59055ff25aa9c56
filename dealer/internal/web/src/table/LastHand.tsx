import { useCallback } from "preact/hooks";
import { getStatement } from "../api/dealer";
import { t } from "../language/say";
import { signedMoney, toneOf } from "../money";
import { useLoad } from "../state/async";
import { roundLink } from "../state/route";
import { paragraph } from "../words";
import { useFamilyOf } from "./family";
import { nameAmong } from "./names";
import type { Sitting } from "./sitting";

/** A few lines of the statement may be newer than its last round: a freed seat, or a stake that was given back. */
const linesAsked = 5;

/** The player's last round here, if the dealer moved for them in it. A view goes back one round, and others may have played on. */
export function LastHand({ sitting: { view, table } }: { sitting: Sitting }) {
  const familyOf = useFamilyOf();
  const tableId = table.id;
  // The table works without it, so a failure is no error to show or to report.
  const load = useCallback(
    () => getStatement({ tableId, pageSize: linesAsked, details: true }).catch(() => undefined),
    [tableId],
  );
  const round = useLoad(load).value?.lines.find((line) => line.details)?.details;
  const moved = round?.part?.notices.filter((notice) => notice.moves.length > 0) ?? [];
  if (!round?.result || moved.length === 0) return null;
  const number = round.result.round;
  const past = familyOf(round.game)?.past(round.result, round.part?.position ?? 0, (at) => nameAmong([], at));
  const isTold = view.notices.some((notice) => notice.round === number);
  return (
    <div class="last-hand" role="status">
      {!isTold && <p>{paragraph(...moved.map(({ text }) => text))}</p>}
      <a href={roundLink(round.tableId, number)}>
        {t("Your last round, {round}: {headline}", { round: number, headline: past?.headline ?? "" })}
      </a>{" "}
      {past?.net !== undefined && <strong class={toneOf(past.net)}>{signedMoney(past.net)}</strong>}
    </div>
  );
}
