import { useEffect } from "preact/hooks";
import { History } from "./history/History";
import { RoundPage } from "./history/RoundPage";
import { AccountButton } from "./lobby/AccountButton";
import { Lobby } from "./lobby/Lobby";
import { Welcome } from "./lobby/Welcome";
import { useLoad } from "./state/async";
import { loadGames } from "./state/games";
import { route, type Route } from "./state/route";
import { account, resume } from "./state/session";
import { site } from "./state/site";
import { useStore } from "./state/store";
import { TablePage } from "./table/TablePage";
import { Trainer } from "./trainer/Trainer";
import { Loading } from "./ui/Notice";

const pages = [
  { page: "lobby", label: "Tables", href: "#/" },
  { page: "trainer", label: "Trainer", href: "#/trainer" },
  { page: "history", label: "History", href: "#/history" },
];

const start = () => Promise.all([resume(), loadGames()]);

export function App() {
  const at = useStore(route);
  const player = useStore(account);
  const returnUrl = useStore(site)?.returnUrl;
  const started = useLoad(start);
  useEffect(() => {
    document.title = at.page === "table" ? `${at.id} · Pai Gow` : "Pai Gow";
    scrollTo(0, 0);
  }, [at]);

  return (
    <>
      <header class="masthead">
        <a class="brand" href="#/" aria-label="Pai Gow">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>Pai Gow</span>
        </a>
        <nav aria-label="Pages">
          {pages.map(({ page, label, href }) => (
            <a key={page} href={href} aria-current={page === at.page ? "page" : undefined}>
              {label}
            </a>
          ))}
          {returnUrl && (
            <a href={returnUrl} target="_top">
              Exit
            </a>
          )}
        </nav>
        {player && <AccountButton player={player} />}
      </header>
      <main>{started.value ? <Page at={at} playerId={player?.id} /> : <Loading of={started} />}</main>
    </>
  );
}

function Page({ at, playerId }: { at: Route; playerId?: string }) {
  if (at.page === "lobby") return <Lobby />;
  if (!playerId) return <Welcome />;
  if (at.page === "table") return <TablePage key={playerId + at.id} id={at.id} />;
  if (at.page === "round") return <RoundPage key={playerId} id={at.id} number={at.round} />;
  return at.page === "trainer" ? <Trainer key={playerId} /> : <History key={playerId} query={at.query} />;
}
