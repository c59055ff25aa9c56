import { sit } from "../api/dealer";
import type { Table } from "../api/types";
import { range } from "../fair/orders";
import { shortMoney } from "../money";
import { useAction } from "../state/async";
import { tableLink } from "../state/route";
import { account, seats } from "../state/session";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { aboutGame, classes, gameTitle, isBanked } from "../words";
import { Art } from "./Art";
import { enter } from "./Welcome";

export const hasRoom = (table: Table) => table.status === "TABLE_STATUS_OPEN" && table.seats.length < table.seatCount;

export const isSeatedAt = (table: Table) =>
  table.seats.some(
    (seat) => seat.position === seats.get(table.id) && seat.name === account.get()?.name && !seat.leaving,
  );

/** Goes to a table, and takes a seat if there is one. */
export async function join(table: Table): Promise<void> {
  await enter();
  if (hasRoom(table)) await sit(table.id);
  location.hash = tableLink(table.id);
}

export function limitsOf(table: Table): string {
  if (isBanked(table.game)) return `Bets ${shortMoney(table.minWagerCents)} to ${shortMoney(table.maxWagerCents)}`;
  return table.minWagerCents === "0" ? "No stake" : `Stake ${shortMoney(table.minWagerCents)}`;
}

export function TableCard({ table }: { table: Table }) {
  const action = useAction();
  const free = table.seatCount - table.seats.length;
  const verb = isSeatedAt(table) ? "Return" : hasRoom(table) ? "Sit down" : "Watch";
  const tags = [
    limitsOf(table),
    (table.options.banking ?? "house") !== "house" && "Players may bank",
    table.payTables.length > 0 && "Side bets",
    table.status === "TABLE_STATUS_PAUSED" && "Paused",
  ];
  return (
    <li class="table-card">
      <div class={`cloth cloth-${isBanked(table.game) ? table.game : "western"}`}>
        <Art game={table.game} />
      </div>
      <div class="about">
        <h3>
          {gameTitle(table.game)} {table.id !== table.game && <small>{table.id}</small>}
        </h3>
        <p>{aboutGame(table.game)}</p>
        <div class="tags">{tags.map((tag) => tag && <span key={tag}>{tag}</span>)}</div>
        <Notice error={action.error} />
        <div class="vacancy">
          <span>
            <span class="dots" aria-hidden="true">
              {range(table.seatCount).map((i) => (
                <i key={i} class={classes(i < table.seats.length && "taken")} />
              ))}
            </span>
            {free ? `${free} of ${table.seatCount} seats free` : "Full"}
          </span>
          <Button label={`${verb}: ${table.id}`} disabled={action.busy} onPress={() => action.run(() => join(table))}>
            {verb}
          </Button>
        </div>
      </div>
    </li>
  );
}
