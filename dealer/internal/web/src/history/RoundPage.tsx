import { useCallback } from "preact/hooks";
import { getRound } from "../api/dealer";
import { useLoad } from "../state/async";
import { gameTitle } from "../state/games";
import { info } from "../state/session";
import { Loading } from "../ui/Notice";
import { whenOf } from "./Line";
import { PastRound } from "./PastRound";
import { placeLeft } from "./statement";

export function RoundPage({ id, number }: { id: string; number: string }) {
  const loaded = useLoad(useCallback(() => getRound(id, number), [id, number]));
  const round = loaded.value?.round;
  return (
    <div class="page history">
      <div class="table-bar">
        <div>
          <h1>Round {number}</h1>
          <span>{round && `${gameTitle(round.game)} · table ${id} · ${whenOf(round.endTime)}`}</span>
        </div>
        <a class="button" href={`#/history?${placeLeft()?.query ?? ""}`}>
          Statement
        </a>
      </div>
      {round?.result ? <PastRound round={round} result={round.result} /> : <Loading of={loaded} />}
      <details class="fine">
        <summary>Check a receipt without this page</summary>
        <p>A receipt is signed, and proves the moves and the payout as well as the shuffle.</p>
        <code class="token">paigow verify FILE --key {info.get()?.publicKey}</code>
      </details>
    </div>
  );
}
