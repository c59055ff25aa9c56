import { lastWord } from "../format";
import type { Seating } from "../types";
import { TermChanges } from "./Preview";

/** The change that a table or a copy will have when its match is over, if any. */
export function Waiting({ at: { table, waitingChanges, waitingStatus } }: { at: Seating }) {
  if (!table?.changePending) return null;
  const changes = [...waitingChanges];
  if (waitingStatus !== "TABLE_STATUS_UNSPECIFIED")
    changes.unshift({
      term: "status",
      from: lastWord(table.status).toLowerCase(),
      to: lastWord(waitingStatus).toLowerCase(),
    });
  return (
    <div class="warning">
      <p>A change is waiting for the match to end{changes.length > 0 ? ":" : ". It leaves the rules as they are."}</p>
      <TermChanges changes={changes} />
    </div>
  );
}
