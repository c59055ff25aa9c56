import type { Table } from "../../api/types";
import { money, shortMoney } from "../../money";
import { gameTitle } from "../../state/games";
import { Button } from "../../ui/Button";
import { lastWord } from "../format";
import { AccountLink } from "../kit/links";
import { link } from "../route";
import { may } from "../staff";
import type { Seating } from "../types";
import { askToUnseat, askForStatus, statusChanges } from "./intents";

function stakesOf({ minWagerCents: least, maxWagerCents: most }: Table): string {
  if (most === "0") return "no stake";
  return least === most ? `stake ${shortMoney(most)}` : `${shortMoney(least)} to ${shortMoney(most)}`;
}

/** A table and its seats. `alone` is for the table's own page, which it need not link to. */
export function TableCard({ table, round, sitters, stopped, alone }: Seating & { table: Table; alone?: boolean }) {
  const status = stopped ? "Stopped" : lastWord(table.status);
  return (
    <article class="panel table-card" aria-label={table.id}>
      <div class="heading">
        <h3>
          <a href={link(`floor/${table.id}`)}>{table.id}</a>
        </h3>
        <span class={`badge ${status.toLowerCase()}`}>{status}</span>
      </div>
      <p class="fine">
        {gameTitle(table.game)} · {stakesOf(table)} · round {round} · {table.seats.length} of {table.seatCount} seats
      </p>
      {stopped && (
        <p class="warning">A fault has stopped this table. Its stakes are safe in escrow; see the dealer's log.</p>
      )}
      {table.changePending && <p class="warning">A change is waiting for the match to end.</p>}
      {table.seats.length > 0 && (
        <ul class="seats">
          {table.seats.map(({ position, name, bot, away, leaving, unseated }) => {
            const sitter = sitters.find((one) => one.position === position);
            const note = bot ? "bot" : unseated ? "unseated" : away ? "away" : leaving && "leaving";
            return (
              <li key={position}>
                <span class="position">{position}</span>
                <span class="sitter">
                  {sitter ? <AccountLink id={sitter.accountId} name={name} /> : <bdi>{name}</bdi>}{" "}
                  {note && <span class="badge">{note}</span>}
                </span>
                {sitter && sitter.stakedCents !== "0" && <span class="figure">{money(sitter.stakedCents)}</span>}
                {sitter && !unseated && may("operate") && (
                  <Button
                    class="button small"
                    label={`Unseat ${name}`}
                    onPress={() => askToUnseat(table.id, name, sitter)}
                  >
                    Unseat
                  </Button>
                )}
              </li>
            );
          })}
        </ul>
      )}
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
              onPress={() => askForStatus(table, change)}
            >
              {change.verb}
            </Button>
          ))}
        </div>
      )}
    </article>
  );
}
