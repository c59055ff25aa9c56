import type { Table } from "../api/types";
import { t } from "../language/say";
import { tableLink } from "../state/route";
import { isSiteTab } from "../state/tab";
import { Sheet } from "../ui/Sheet";

/** How a friend can come to this very table, which may be one copy among many. */
export function Invite({ table }: { table: Table }) {
  return (
    <footer class="invite">
      <Sheet opener={t("Invite a friend")} class="link" title={t("Invite a friend")} narrow>
        {!isSiteTab && (
          <>
            <p>{t("Send them this address:")}</p>
            <code class="token">{location.origin + location.pathname + tableLink(table.id)}</code>
          </>
        )}
        {isSiteTab && (
          <>
            <p>{t("Ask them to open the game, go to Tables, and type this under “A friend’s table”:")}</p>
            <code class="token">{table.id}</code>
          </>
        )}
        <p class="fine">{t("If every seat here is taken by then, they will get one at another table like it.")}</p>
      </Sheet>
    </footer>
  );
}
