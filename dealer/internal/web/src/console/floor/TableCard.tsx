import type { Table } from "../../api/types";
import { shortMoney } from "../../money";
import { gameTitle } from "../../state/games";
import { Button } from "../../ui/Button";
import { hasSeveralCurrencies } from "../currencies";
import { lastWord } from "../format";
import { link } from "../route";
import { may } from "../staff";
import type { Seating } from "../types";
import { Copies } from "./Copies";
import { askForStatus, statusChanges } from "./intents";
import { Seats } from "./Seats";
import { Waiting } from "./Waiting";

function stakesOf({ minWagerCents: least, maxWagerCents: most }: Table): string {
  if (most === "0") return "no stake";
  return least === most ? `stake ${shortMoney(most)}` : `${shortMoney(least)} to ${shortMoney(most)}`;
}

interface Props {
  seating: Seating;
  /** Asks for more of its copies. */
  onMore: () => void;
  /** It is on the table's own page, which it need not link to. */
  alone?: boolean;
}

/** A table, its seats and its copies. */
export function TableCard({ seating, onMore, alone }: Props) {
  const { table, round, stopped, wayReplaced } = seating;
  if (!table) return null;
  const status = stopped ? "Stopped" : lastWord(table.status);
  return (
    <article class="panel table-card" aria-label={table.id}>
      <div class="heading">
        <h3>
          <a href={link(`floor/${table.id}`)}>{table.id}</a>
        </h3>
        {hasSeveralCurrencies() && <span class="badge">{table.currency}</span>}
        <span class={`badge ${status.toLowerCase()}`}>{status}</span>
      </div>
      <p class="fine">
        {gameTitle(table.game)} · {stakesOf(table)} · round {round} · {table.seats.length} of {table.seatCount} seats
      </p>
      {stopped && (
        <p class="warning">A fault has stopped this table. Its stakes are safe in escrow; see the dealer's log.</p>
      )}
      <Waiting at={seating} />
      {wayReplaced && !seating.waitingChanges.some(({ term }) => term === "way") && (
        <p class="warning">
          Its way has since been replaced. It deals by the earlier one until it is changed to take up the new.
        </p>
      )}
      <Seats seating={seating} />
      {may("operate") && !stopped && (
        <div class="row">
          {!alone && (
            <a class="button small" href={link(`floor/${table.id}`)} aria-label={`Change ${table.id}`}>
              Change
            </a>
          )}
          {statusChanges(table).map((change) => (
            <Button
              key={change.verb}
              class="button small"
              label={`${change.verb} ${table.id}`}
              onPress={() => askForStatus(seating, change)}
            >
              {change.verb}
            </Button>
          ))}
        </div>
      )}
      <Copies of={seating} onMore={onMore} />
    </article>
  );
}
