import { useCallback } from "preact/hooks";
import { getRound } from "../api/dealer";
import { dayAndTime } from "../language/dates";
import { t } from "../language/say";
import { useLoad } from "../state/async";
import { gameTitle } from "../state/games";
import { info } from "../state/session";
import { Loading } from "../ui/Notice";
import { PastRound } from "./PastRound";
import { placeLeft, readRound } from "./statement";

export function RoundPage({ id, number }: { id: string; number: string }) {
  const loaded = useLoad(useCallback(async () => getRound(id, readRound(number)), [id, number]));
  const round = loaded.value?.round;
  return (
    <div class="page history">
      <div class="table-bar">
        <div>
          <h1>{t("Round {round}", { round: number })}</h1>
          <span>{round && `${gameTitle(round.game)} · ${t("table {id}", { id })} · ${dayAndTime(round.endTime)}`}</span>
        </div>
        <a class="button" href={`#/history?${placeLeft()?.query ?? ""}`}>
          {t("Statement")}
        </a>
      </div>
      {round?.result ? <PastRound round={round} result={round.result} /> : <Loading of={loaded} />}
      <details class="fine">
        <summary>{t("Check a receipt without this page")}</summary>
        <p>{t("A receipt is signed, and proves the moves and the payout as well as the shuffle.")}</p>
        <code class="token">paigow verify FILE --key {info.get()?.publicKey}</code>
      </details>
    </div>
  );
}
