import { Button } from "../../ui/Button";
import { money } from "../currencies";
import { AccountLink } from "../kit/links";
import { may } from "../staff";
import type { Seating } from "../types";
import { askToUnseat } from "./intents";

/** Who sits at a table, or at one of its copies. */
export function Seats({ seating: { table, sitters } }: { seating: Seating }) {
  if (!table?.seats.length) return null;
  return (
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
            {sitter && sitter.stakedCents !== "0" && <span class="figure">{money(sitter.stakedCents, table)}</span>}
            {sitter && !unseated && may("operate") && (
              <Button class="button small" label={`Unseat ${name}`} onPress={() => askToUnseat(table, name, sitter)}>
                Unseat
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
