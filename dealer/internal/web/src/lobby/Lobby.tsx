import { useEffect } from "preact/hooks";
import { listTables } from "../api/dealer";
import { useLoad } from "../state/async";
import { account, refreshBalance } from "../state/session";
import { useStore } from "../state/store";
import { Loading, Notice } from "../ui/Notice";
import { gameOrder, gameTitle, isBanked } from "../words";
import { hasRoom, isSeatedAt, join, TableCard } from "./TableCard";
import { Welcome } from "./Welcome";

export function Lobby() {
  useStore(account);
  const listing = useLoad(listTables);
  const { reload } = listing;
  useEffect(() => {
    if (account.get()) refreshBalance();
    const poll = setInterval(() => {
      if (!document.hidden) reload();
    }, 5000);
    return () => clearInterval(poll);
  }, [reload]);
  if (!listing.value) return <Loading of={listing} />;

  const tables = listing.value
    .filter((table) => table.status !== "TABLE_STATUS_CLOSED")
    .sort((a, b) => gameOrder(a.game) - gameOrder(b.game) || Number(b.id === b.game) - Number(a.id === a.game));
  const own = tables.find(isSeatedAt);
  const first = own ?? tables.find(hasRoom);
  const rooms = [
    { title: "Pai Gow", tables: tables.filter((table) => isBanked(table.game)) },
    { title: "Dominoes", tables: tables.filter((table) => !isBanked(table.game)) },
  ];
  return (
    <div class="page">
      <Welcome
        play={first && { label: own ? "Back to your seat" : `Play ${gameTitle(first.game)}`, go: () => join(first) }}
      />
      <Notice error={listing.error} />
      {tables.length === 0 && <p class="empty">No table is open just now.</p>}
      {rooms
        .filter((room) => room.tables.length > 0)
        .map((room) => (
          <section key={room.title} class="room">
            <h2>{room.title}</h2>
            <ul>
              {room.tables.map((table) => (
                <TableCard key={table.id} table={table} />
              ))}
            </ul>
          </section>
        ))}
      <footer class="fine">
        <a href="licenses.txt">Licences of the fonts and libraries</a>
      </footer>
    </div>
  );
}
