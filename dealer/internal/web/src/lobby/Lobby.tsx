import { useEffect } from "preact/hooks";
import { listTables } from "../api/dealer";
import type { Table } from "../api/types";
import { t } from "../language/say";
import { useLoad } from "../state/async";
import { allGames, gameTitle } from "../state/games";
import { account, refreshBalance, standing } from "../state/session";
import { useStore } from "../state/store";
import { cannotShow, useFamilyOf } from "../table/family";
import { Loading, Notice } from "../ui/Notice";
import { currencyNote } from "../words";
import { FriendsTable } from "./FriendsTable";
import { join, ownCopyOf, TableCard } from "./TableCard";
import { Welcome } from "./Welcome";

export function Lobby() {
  const player = useStore(account);
  useStore(standing);
  const familyOf = useFamilyOf();
  const listing = useLoad(listTables);
  const { reload } = listing;
  useEffect(() => {
    void refreshBalance();
    const poll = setInterval(() => {
      if (!document.hidden) reload();
    }, 5000);
    return () => clearInterval(poll);
  }, [reload]);
  // Signing in narrows the list to one currency.
  useEffect(reload, [reload, player?.id]);
  if (!listing.value) return <Loading of={listing} />;

  const open = listing.value.filter((table) => table.status !== "TABLE_STATUS_CLOSED");
  const strange = open.find((table) => !familyOf(table.game));
  const order = (table: Table) => allGames().findIndex((game) => game.name === table.game);
  const tables = open
    .filter((table) => familyOf(table.game))
    .sort((a, b) => order(a) - order(b) || Number(b.id === b.game) - Number(a.id === a.game));
  const own = tables.find(ownCopyOf);
  const first = own ?? tables.find((table) => table.status === "TABLE_STATUS_OPEN");
  const roomOf = (table: Table) => familyOf(table.game)?.title();
  return (
    <div class="page">
      <Welcome
        play={
          first && {
            label: own ? t("Back to your seat") : t("Play {game}", { game: gameTitle(first.game) }),
            go: () => join(first),
          }
        }
      />
      <Notice error={listing.error ?? (strange && cannotShow(strange.game))} />
      {player?.currency && <p class="fine">{currencyNote(player)}</p>}
      {tables.length === 0 && <p class="empty">{t("No table is open just now.")}</p>}
      {[...new Set(tables.map(roomOf))].map((room) => (
        <section key={room} class="room">
          <h2>{room}</h2>
          <ul>
            {tables
              .filter((table) => roomOf(table) === room)
              .map((table) => (
                <TableCard key={table.id} table={table} />
              ))}
          </ul>
        </section>
      ))}
      {player && <FriendsTable />}
      <footer class="fine">
        <a href="licenses.txt">{t("Licences of the fonts and libraries")}</a>
      </footer>
    </div>
  );
}
