import { useCallback, useEffect } from "preact/hooks";
import { getTable, leave } from "../api/dealer";
import { BankedTable } from "../banked/BankedTable";
import { Chart } from "../banked/Chart";
import { limitsOf } from "../lobby/TableCard";
import { useAction, useLoad } from "../state/async";
import { seats } from "../state/session";
import { Button } from "../ui/Button";
import { Loading, Notice } from "../ui/Notice";
import { WesternTable } from "../western/WesternTable";
import { gameTitle } from "../words";
import { Rules } from "./Rules";
import { useTable } from "./useTable";

export function TablePage({ id }: { id: string }) {
  const { view, lost, refusal, ...rest } = useTable(id);
  const detail = useLoad(useCallback(() => getTable(id), [id]));
  const { reload } = detail;
  const leaving = useAction();
  // New rules open the round afresh, with no moves.
  const opening = view?.plays.length === 0 && view.sequence;
  useEffect(() => {
    if (opening !== false) reload();
  }, [reload, opening]);
  useEffect(() => reload(), [reload, view?.round, lost]);

  if (refusal) {
    return (
      <div class="loading">
        <Notice error={refusal} />
        <a class="button" href="#/">
          See the tables
        </a>
      </div>
    );
  }
  const table = detail.value?.table;
  if (!view || !table) return <Loading of={detail} />;

  const sitting = { ...rest, view, table };
  async function getUp() {
    await leave(id);
    seats.set(id, undefined);
    location.hash = "#/";
  }
  return (
    <div class="table-page" data-round={view.round}>
      <div class="table-bar">
        <div>
          <h1>{gameTitle(table.game)}</h1>
          <span>
            {limitsOf(table)}
            <span class="wide-only">
              {" "}
              · Round {view.round}
              {id !== table.game && ` · ${id}`}
            </span>
          </span>
        </div>
        {view.banked && <Chart game={table.game} />}
        <Rules table={table} />
        {view.position > 0 && (
          <Button class="button small" disabled={leaving.busy} onPress={() => leaving.run(getUp)}>
            Leave
          </Button>
        )}
      </div>
      <Notice error={leaving.error} />
      {lost && (
        <p class="reconnecting" role="alert">
          Connection lost. Reconnecting…
        </p>
      )}
      {view.banked && <BankedTable sitting={sitting} banked={view.banked} />}
      {view.western && <WesternTable sitting={sitting} western={view.western} />}
    </div>
  );
}
