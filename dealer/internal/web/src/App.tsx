import { useCallback, useLayoutEffect } from "preact/hooks";
import { familyOf } from "./families";
import { History } from "./history/History";
import { RoundPage } from "./history/RoundPage";
import { Lobby } from "./lobby/Lobby";
import { Masthead } from "./lobby/Masthead";
import { RealityCheck } from "./lobby/RealityCheck";
import { SessionBar } from "./lobby/SessionBar";
import { SessionOver } from "./lobby/SessionOver";
import { Welcome } from "./lobby/Welcome";
import { useLoad } from "./state/async";
import { loadGames } from "./state/games";
import { shownLanguage, showLanguage } from "./state/language";
import { route, type Route } from "./state/route";
import { account, enterAsBefore, resume } from "./state/session";
import { siteName } from "./state/settings";
import { enterFromSite, exited } from "./state/site";
import { useStore } from "./state/store";
import { isSiteTab, launchCode } from "./state/tab";
import { Families } from "./table/family";
import { TablePage } from "./table/TablePage";
import { DrillPage } from "./trainer/DrillPage";
import { Trainer } from "./trainer/Trainer";
import { Loading } from "./ui/Notice";

/** The pages that a reality check covers at once. A table chooses its own moment, and History is one of the check's answers. */
const checkedPages: Route["page"][] = ["lobby", "trainer", "drill"];

/** A font that came after the page would move its buttons. */
const loadFonts = () => Promise.allSettled([...document.fonts].map((font) => font.load()));

async function start(): Promise<true> {
  const fonts = loadFonts();
  // A launch names its own language, and no other is fetched for it.
  if (!launchCode()) await showLanguage();
  await resume(isSiteTab ? enterFromSite : enterAsBefore).finally(showLanguage);
  await Promise.all([loadGames(), fonts]);
  return true;
}

export function App() {
  const at = useStore(route);
  const player = useStore(account);
  const started = useLoad(start);
  const hasExited = !!useStore(exited);
  const isOver = isSiteTab && (hasExited || (!!started.value && !player));
  const language = useStore(shownLanguage);
  const isDrill = at.page === "drill";
  const hasStarted = !!started.value;
  // The drill has a language of its own, so going there or back may change it.
  // eslint-disable-next-line react-hooks/exhaustive-deps
  useLoad(useCallback(async () => hasStarted && showLanguage(), [hasStarted, isDrill]));
  useLayoutEffect(() => {
    document.title = at.page === "table" ? `${at.id} · ${siteName()}` : siteName();
  }, [at, language]);
  useLayoutEffect(() => {
    document.documentElement.dataset.page = at.page;
    scrollTo(0, 0);
  }, [at]);
  if (!language && !started.error) return <p class="loading">…</p>;

  return (
    <Families.Provider value={familyOf}>
      <Masthead at={at} player={player} isOver={isOver} mayExit={isSiteTab && !!(player ?? started.error)} />
      {player && <SessionBar player={player} />}
      {/* A new language starts the page afresh, so that every stream and call is made again in it. */}
      <main key={language}>
        {isOver ? <SessionOver /> : started.value ? <Page at={at} playerId={player?.id} /> : <Loading of={started} />}
      </main>
      {started.value && player && checkedPages.includes(at.page) && <RealityCheck />}
    </Families.Provider>
  );
}

function Page({ at, playerId }: { at: Route; playerId?: string }) {
  if (at.page === "lobby") return <Lobby />;
  if (at.page === "drill") return <DrillPage />;
  if (!playerId) return <Welcome />;
  if (at.page === "table") {
    const check = (afterResult: boolean) => <RealityCheck afterResult={afterResult} />;
    return <TablePage key={playerId + at.id} id={at.id} betweenRounds={check} />;
  }
  if (at.page === "round") return <RoundPage key={playerId} id={at.id} number={at.round} />;
  return at.page === "trainer" ? <Trainer key={playerId} /> : <History key={playerId} query={at.query} />;
}
