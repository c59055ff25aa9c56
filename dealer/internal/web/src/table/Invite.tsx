import type { Table } from "../api/types";
import { tableLink } from "../state/route";
import { isSiteTab } from "../state/tab";
import { Sheet } from "../ui/Sheet";

/** How a friend can come to this very table, which may be one copy among many. */
export function Invite({ table }: { table: Table }) {
  return (
    <footer class="invite">
      <Sheet opener="Invite a friend" class="link" title="Invite a friend" narrow>
        {!isSiteTab && (
          <>
            <p>Send them this address:</p>
            <code class="token">{location.origin + location.pathname + tableLink(table.id)}</code>
          </>
        )}
        {isSiteTab && (
          <>
            <p>Ask them to open the game, go to Tables, and type this under “A friend’s table”:</p>
            <code class="token">{table.id}</code>
          </>
        )}
        <p class="fine">If every seat here is taken by then, they will get one at another table like it.</p>
      </Sheet>
    </footer>
  );
}
