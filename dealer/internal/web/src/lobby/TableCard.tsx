import { useCallback } from "preact/hooks";
import { getTable } from "../api/dealer";
import type { Table } from "../api/types";
import { t } from "../language/say";
import { useAction, useLoad } from "../state/async";
import { gameNamed, gameTitle } from "../state/games";
import { account, seats, standing } from "../state/session";
import { useFamilyOf } from "../table/family";
import { joinAndGo, originalOf } from "../table/join";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { enter } from "./Welcome";

/** The table, or the copy of it, at which the player has a seat. */
export const ownCopyOf = (table: Table) =>
  account.get() && standing.get().tableIds.find((id) => originalOf(id) === table.id);

/** The player has left, and their match is not over. Names repeat, so a seat that is on record comes first. */
function hasHandAt(table: Table): boolean {
  const position = seats.get(table.id);
  const own = table.seats.filter((seat) => (position ? seat.position === position : seat.name === account.get()?.name));
  return own.some((seat) => seat.leaving);
}

export async function join(table: Table): Promise<void> {
  await enter();
  await joinAndGo(table.id);
}

export function TableCard({ table }: { table: Table }) {
  const action = useAction();
  const familyOf = useFamilyOf();
  const family = familyOf(table.game);
  const ownId = ownCopyOf(table);
  // A listing has only the seats of the table itself.
  const copyId = ownId === table.id ? undefined : ownId;
  const copy = useLoad(useCallback(async () => (copyId ? (await getTable(copyId)).table : undefined), [copyId])).value;
  const own = ownId === table.id ? table : copy;
  const verb = own && hasHandAt(own) ? t("Take your hand back") : ownId ? t("Return") : t("Sit down");
  // Before signing in, the lobby has the tables of every currency.
  const tags = [
    table.status === "TABLE_STATUS_PAUSED" && t("Paused"),
    !account.get() && table.currency,
    ...table.variants,
  ];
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
            <span>
              {table.seatCount === 1
                ? t("A table to yourself")
                : t("{n, plural, one {# seat} other {# seats}}", { n: table.seatCount })}
            </span>
            <span>{ownId ? t("You have a seat") : table.players > 0 && t("{n} playing", { n: table.players })}</span>
          </span>
          <Button
            label={t("{name}: {value}", { name: verb, value: table.id })}
            disabled={action.busy}
            onPress={() => action.run(() => join(table))}
          >
            {verb}
          </Button>
        </div>
      </div>
    </li>
  );
}
