import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { useStore } from "../state/store";
import { refreshCurrencies } from "./api";
import { currencies } from "./currencies";
import { Floor } from "./floor/Floor";
import { OpenTable } from "./floor/OpenTable";
import { TablePage } from "./floor/TablePage";
import { lastWord } from "./format";
import { Asking } from "./kit/Asking";
import { AccountPage } from "./money/AccountPage";
import { Accounts } from "./money/Accounts";
import { Owed } from "./money/Owed";
import { TillPage } from "./money/Till";
import { TokensPage } from "./money/Tokens";
import { TransfersPage } from "./money/Transfers";
import { AuditPage } from "./records/AuditPage";
import { LogPage } from "./records/LogPage";
import { ReportPage } from "./records/ReportPage";
import { RoundPage } from "./records/RoundPage";
import { ReturnsPage } from "./risk/ReturnsPage";
import { RiskPage } from "./risk/RiskPage";
import { link, route, type Route } from "./route";
import { SignIn } from "./SignIn";
import { may, staff, type Work } from "./staff";
import { Ways } from "./ways/Ways";

interface Screen {
  name: string;
  /** Its place in the menu, if it has one. */
  label?: string;
  work: Work;
  show: (at: Route) => ComponentChildren;
}

const screens: Screen[] = [
  { name: "floor", label: "Floor", work: "look", show: ({ id }) => (id ? <TablePage id={id} /> : <Floor />) },
  { name: "open", work: "operate", show: () => <OpenTable /> },
  {
    name: "accounts",
    label: "Accounts",
    work: "look",
    show: ({ id, query }) => (id ? <AccountPage id={id} query={query} /> : <Accounts query={query} />),
  },
  { name: "transfers", label: "Transfers", work: "look", show: ({ query }) => <TransfersPage query={query} /> },
  { name: "till", label: "Till", work: "look", show: ({ query }) => <TillPage query={query} /> },
  { name: "tokens", label: "Tokens", work: "cash", show: ({ query }) => <TokensPage query={query} /> },
  { name: "wallet", label: "Wallet", work: "look", show: () => <Owed /> },
  { name: "report", label: "Report", work: "audit", show: ({ query }) => <ReportPage query={query} /> },
  { name: "returns", label: "Return", work: "audit", show: ({ query }) => <ReturnsPage query={query} /> },
  { name: "rounds", label: "Rounds", work: "audit", show: ({ query }) => <RoundPage query={query} /> },
  { name: "log", label: "Log", work: "audit", show: ({ query }) => <LogPage query={query} /> },
  { name: "audit", label: "Audit", work: "audit", show: () => <AuditPage /> },
  { name: "risk", label: "Risk", work: "audit", show: ({ query }) => <RiskPage query={query} /> },
  { name: "ways", label: "Ways", work: "audit", show: () => <Ways /> },
];

export function Console() {
  const at = useStore(route);
  const who = useStore(staff);
  const open = screens.filter(({ work }) => may(work));
  const screen = open.find(({ name }) => name === (at.screen || "floor"));
  useLayoutEffect(() => {
    document.title = `${screen?.label ?? "Pai Gow"} · Console`;
    scrollTo(0, 0);
  }, [screen, at.id]);
  const codes = useStore(currencies).map(({ code }) => code);
  useEffect(() => {
    // The screen's own calls report a dealer that is out of reach.
    if (who) refreshCurrencies().catch(() => undefined);
  }, [who, screen, at.id]);

  if (!who) return <SignIn />;
  return (
    <>
      <header class="bar">
        <a class="brand" href="#/" aria-label="Console">
          <img src="icon.svg" alt="" width="28" height="28" />
          Console
        </a>
        <nav aria-label="Screens">
          {open.map(
            ({ name, label }) =>
              label && (
                <a key={name} href={link(name)} aria-current={name === screen?.name ? "page" : undefined}>
                  {label}
                </a>
              ),
          )}
        </nav>
        <p class="who fine" title={`${who.token.label} (${who.token.id})`}>
          <bdi>{who.token.label || who.token.id}</bdi> · {lastWord(who.token.role)} ·{" "}
          {codes.length > 3 ? `${codes.length} currencies` : codes.join(", ") || "play money"}
        </p>
        {/* A reload forgets the token, and all that was read with it. */}
        <button class="button small" onClick={() => location.reload()}>
          Sign out
        </button>
      </header>
      <main class="page" key={`${at.screen}/${at.id}`}>
        {screen ? screen.show(at) : <p class="empty">There is no such screen for your role.</p>}
      </main>
      <Asking />
    </>
  );
}
