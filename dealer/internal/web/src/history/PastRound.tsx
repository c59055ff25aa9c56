import { getReceipt } from "../api/dealer";
import type { Result, Round } from "../api/types";
import { Proof, useCheck, Verdict } from "../fair/Proof";
import { t } from "../language/say";
import { signedMoney, toneOf } from "../money";
import { useAction } from "../state/async";
import { cannotShow, useFamilyOf } from "../table/family";
import { nameAmong } from "../table/names";
import { Notices } from "../table/Notices";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { save } from "../ui/save";

/** A history names nobody but its owner. */
const nameOf = (position: number) => nameAmong([], position);

async function download(table: string, round: string) {
  const { receipt } = await getReceipt(table, round);
  save(`receipt-${table}-${round}.json`, "application/json", `${JSON.stringify(receipt)}\n`);
}

export function usePast(round: Round, result: Result) {
  const familyOf = useFamilyOf();
  const past = familyOf(round.game)?.past(result, round.players[0]?.position ?? 0, nameOf);
  const stoodIn = round.part?.notices.some((notice) => notice.moves.length > 0);
  return past && stoodIn
    ? { ...past, headline: t("{headline} (the dealer moved for you)", { headline: past.headline }) }
    : past;
}

export function PastRound({ round, result }: { round: Round; result: Result }) {
  const check = useCheck(round.tableId, round.game, result, round.part);
  const action = useAction();
  const past = usePast(round, result);
  const net = past?.net;
  return (
    <section class="panel past-round">
      <header>
        <strong class="how">{past?.headline}</strong>
        <Verdict check={check} />
        <strong class={`net ${toneOf(net ?? 0n)}`}>{net !== undefined && signedMoney(net)}</strong>
      </header>
      <div class="halves">
        <div>
          <Notices notices={round.part?.notices ?? []} />
          {past?.detail ?? <Notice error={cannotShow(round.game)} />}
        </div>
        <div>
          <Proof check={check} result={result} />
          <Button disabled={action.busy} onPress={() => action.run(() => download(round.tableId, result.round))}>
            <Icon name="download" /> {t("Download the receipt")}
          </Button>
          <Notice error={action.error} />
        </div>
      </div>
    </section>
  );
}
