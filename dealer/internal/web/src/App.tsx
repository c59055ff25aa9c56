import { useLayoutEffect } from "preact/hooks";
import { familyOf } from "./families";
import { History } from "./history/History";
import { RoundPage } from "./history/RoundPage";
import { AccountButton } from "./lobby/AccountButton";
import { Exit, SessionOver } from "./lobby/Exit";
import { Lobby } from "./lobby/Lobby";
import { Welcome } from "./lobby/Welcome";
import { useLoad } from "./state/async";
import { loadGames } from "./state/games";
import { route, type Route } from "./state/route";
import { account, enterAsBefore, resume } from "./state/session";
import { enterFromSite, exited } from "./state/site";
import { useStore } from "./state/store";
import { isSiteTab } from "./state/tab";
import { Families } from "./table/family";
import { TablePage } from "./table/TablePage";
import { DrillPage } from "./trainer/DrillPage";
import { Trainer } from "./trainer/Trainer";
import { Loading } from "./ui/Notice";

const pages = [
  { page: "lobby", label: "Tables", href: "#/" },
  { page: "trainer", label: "Trainer", href: "#/trainer" },
  { page: "history", label: "History", href: "#/history" },
];

/** A font that came after the page would move its buttons. */
const loadFonts = () => Promise.allSettled([...document.fonts].map((font) => font.load()));

const start = () => Promise.all([resume(isSiteTab ? enterFromSite : enterAsBefore), loadGames(), loadFonts()]);

export function App() {
  const at = useStore(route);
  const player = useStore(account);
  const started = useLoad(start);
  const hasExited = !!useStore(exited);
  const isOver = isSiteTab && (hasExited || (!!started.value && !player));
  useLayoutEffect(() => {
    document.title = at.page === "table" ? `${at.id} · Pai Gow` : "Pai Gow";
    scrollTo(0, 0);
  }, [at]);

  return (
    <Families.Provider value={familyOf}>
      <header class={isSiteTab ? "masthead launched" : "masthead"}>
        <a class="brand" href="#/" aria-label="Pai Gow">
          <img src="icon.svg" alt="" width="28" height="28" />
          <span>Pai Gow</span>
        </a>
        <nav aria-label="Pages">
          {!isOver &&
            pages.map(({ page, label, href }) => (
              <a key={page} href={href} aria-current={page === at.page ? "page" : undefined}>
                {label}
              </a>
            ))}
          {isSiteTab && !isOver && (player ?? started.error) && <Exit />}
        </nav>
        {player && <AccountButton player={player} />}
      </header>
      <main>
        {isOver ? <SessionOver /> : started.value ? <Page at={at} playerId={player?.id} /> : <Loading of={started} />}
      </main>
    </Families.Provider>
  );
}

function Page({ at, playerId }: { at: Route; playerId?: string }) {
  if (at.page === "lobby") return <Lobby />;
  if (at.page === "drill") return <DrillPage />;
  if (!playerId) return <Welcome />;
  if (at.page === "table") return <TablePage key={playerId + at.id} id={at.id} />;
  if (at.page === "round") return <RoundPage key={playerId} id={at.id} number={at.round} />;
  return at.page === "trainer" ? <Trainer key={playerId} /> : <History key={playerId} query={at.query} />;
}
