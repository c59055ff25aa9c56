import type { ComponentChildren } from "preact";
import { useCallback, useEffect } from "preact/hooks";
import { getTable } from "../api/dealer";
import { t } from "../language/say";
import { useLoad } from "../state/async";
import { gameTitle } from "../state/games";
import { seatRefused } from "../state/session";
import { useStore } from "../state/store";
import { Loading, Notice } from "../ui/Notice";
import { cannotShow, useFamilyOf } from "./family";
import { Invite } from "./Invite";
import { Leave } from "./Leave";
import { Rules } from "./Rules";
import { isInPlay } from "./seats";
import { Unwatchable } from "./Unwatchable";
import { useTable } from "./useTable";

interface Props {
  id: string;
  /** What may cover the table while the player has nothing in play at it. */
  betweenRounds: (afterResult: boolean) => ComponentChildren;
}

export function TablePage({ id, betweenRounds }: Props) {
  const refused = useStore(seatRefused);
  const familyOf = useFamilyOf();
  const { view, lost, refusal, ...rest } = useTable(id);
  const detail = useLoad(useCallback(() => getTable(id), [id]));
  const { reload } = detail;
  // New rules open the round afresh, with no moves.
  const opening = view?.plays.length === 0 && view.sequence;
  useEffect(() => {
    if (opening !== false) reload();
  }, [reload, opening]);
  useEffect(() => reload(), [reload, view?.round, lost]);

  const table = detail.value?.table;
  const family = table && familyOf(table.game);
  if (refusal) return <Unwatchable id={id} refusal={refusal} action={rest.action} join={rest.sit} />;
  if (table && !family) {
    return (
      <div class="loading">
        <Notice error={cannotShow(table.game)} />
        <a class="button" href="#/">
          {t("See the tables")}
        </a>
      </div>
    );
  }
  if (!view || !table || !family) return <Loading of={detail} />;

  const sitting = { ...rest, view, table, lost };
  return (
    <div class="table-page" data-round={view.round} data-sequence={view.sequence}>
      <div class="table-bar">
        <div>
          <h1>{gameTitle(table.game)}</h1>
          <span>
            {table.stakes}
            <span class="wide-only">
              {[table.price, ...table.variants].map((words) => words && ` · ${words}`)} ·{" "}
              {t("Round {round}", { round: view.round })}
              {id !== table.game && ` · ${id}`}
            </span>
          </span>
        </div>
        {family.tools?.(table)}
        <Rules table={table} />
        <Leave sitting={sitting} />
      </div>
      {view.position === 0 && refused?.id === id && <Notice error={refused.why} />}
      {lost && (
        <p class="reconnecting" role="alert">
          {rest.unanswered
            ? t("Connection lost. Your move will be sent if it is back within a minute.")
            : t("Connection lost. Reconnecting…")}
        </p>
      )}
      {family.screen(sitting)}
      {view.position > 0 && table.seatCount > 1 && !view.dealt && <Invite table={table} />}
      {!isInPlay(view) && !rest.staking && betweenRounds(!!rest.ended?.position)}
    </div>
  );
}
