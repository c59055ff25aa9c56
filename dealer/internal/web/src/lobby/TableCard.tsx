import { sit } from "../api/dealer";
import type { Table } from "../api/types";
import { range } from "../fair/orders";
import { useAction } from "../state/async";
import { gameNamed, gameTitle } from "../state/games";
import { tableLink } from "../state/route";
import { account, seats, standing } from "../state/session";
import { useFamilyOf } from "../table/family";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { classes } from "../words";
import { enter } from "./Welcome";

export const hasRoom = (table: Table) => table.status === "TABLE_STATUS_OPEN" && table.seats.length < table.seatCount;

export const isSeatedAt = (table: Table) => !!account.get() && standing.get().tableIds.includes(table.id);

/** The player has left, and their match is not over. Names repeat, so a seat that is on record comes first. */
function hasHandAt(table: Table): boolean {
  const position = seats.get(table.id);
  const own = table.seats.filter((seat) => (position ? seat.position === position : seat.name === account.get()?.name));
  return isSeatedAt(table) && own.some((seat) => seat.leaving);
}

/** Goes to a table, and takes a seat if there is one. */
export async function join(table: Table): Promise<void> {
  await enter();
  if (hasRoom(table) || hasHandAt(table)) await sit(table.id);
  location.hash = tableLink(table.id);
}

export function TableCard({ table }: { table: Table }) {
  const action = useAction();
  const familyOf = useFamilyOf();
  const family = familyOf(table.game);
  const free = table.seatCount - table.seats.length;
  const verb = hasHandAt(table)
    ? "Take your hand back"
    : isSeatedAt(table)
      ? "Return"
      : hasRoom(table)
        ? "Sit down"
        : "Watch";
  const tags = [table.status === "TABLE_STATUS_PAUSED" && "Paused", ...table.variants];
  return (
    <li class="table-card">
      <div class={`cloth cloth-${family?.cloth(table.game) ?? ""}`}>{family?.art(table.game)}</div>
      <div class="about">
        <h3>
          {gameTitle(table.game)} {table.id !== table.game && <small>{table.id}</small>}
        </h3>
        <p>{gameNamed(table.game)?.summary}</p>
        <ul class="charges">
          <li>{table.stakes}</li>
          {table.price && <li>{table.price}</li>}
        </ul>
        <div class="tags">{tags.map((tag) => tag && <span key={tag}>{tag}</span>)}</div>
        <Notice error={action.error} />
        <div class="vacancy">
          <span>
            <span class="dots" aria-hidden="true">
              {range(table.seatCount).map((i) => (
                <i key={i} class={classes(i < table.seats.length && "taken")} />
              ))}
            </span>
            {isSeatedAt(table) ? "You have a seat" : free ? `${free} of ${table.seatCount} seats free` : "Full"}
          </span>
          <Button label={`${verb}: ${table.id}`} disabled={action.busy} onPress={() => action.run(() => join(table))}>
            {verb}
          </Button>
        </div>
      </div>
    </li>
  );
}
