import { useCallback, useState } from "preact/hooks";
import { listRounds } from "../api/dealer";
import { useLoad } from "../state/async";
import { info } from "../state/session";
import { Button } from "../ui/Button";
import { Loading } from "../ui/Notice";
import { PastRound } from "./PastRound";

export function History() {
  return (
    <div class="page history">
      <div class="table-bar">
        <div>
          <h1>Your rounds</h1>
          <span>Each is dealt again from its seeds, here in your browser</span>
        </div>
      </div>
      <Rounds pageToken="" />
      <details class="fine">
        <summary>Check a receipt without this page</summary>
        <p>A receipt is signed, and proves the moves and the payout as well as the shuffle.</p>
        <code class="token">paigow verify FILE --key {info.get()?.publicKey}</code>
      </details>
    </div>
  );
}

/** A page of rounds, and on request the pages after it. */
function Rounds({ pageToken }: { pageToken: string }) {
  const page = useLoad(useCallback(() => listRounds(pageToken), [pageToken]));
  const [more, setMore] = useState(false);
  if (!page.value) return <Loading of={page} />;
  const { rounds, nextPageToken } = page.value;
  if (rounds.length === 0 && !pageToken) {
    return (
      <p class="empty">
        You have not finished a round yet. <a href="#/">Choose a table</a>
      </p>
    );
  }
  return (
    <>
      {rounds.map(
        (round) =>
          round.result && (
            <PastRound key={`${round.tableId} ${round.result.round}`} round={round} result={round.result} />
          ),
      )}
      {nextPageToken &&
        (more ? <Rounds pageToken={nextPageToken} /> : <Button onPress={() => setMore(true)}>Earlier rounds</Button>)}
    </>
  );
}
