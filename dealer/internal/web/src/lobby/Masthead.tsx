import type { Account } from "../api/types";
import { t } from "../language/say";
import type { Route } from "../state/route";
import { settings, siteName } from "../state/settings";
import { isSiteTab } from "../state/tab";
import { classes } from "../words";
import { AccountButton } from "./AccountButton";
import { Exit } from "./Exit";
import { LanguageButton } from "./Languages";

const pages = () => [
  { page: "lobby", label: t("Tables"), href: "#/" },
  { page: "trainer", label: t("Trainer"), href: "#/trainer" },
  { page: "history", label: t("History"), href: "#/history" },
];

interface Props {
  at: Route;
  player?: Account;
  /** A site's session has ended, so there is nowhere to go. */
  isOver: boolean;
  mayExit: boolean;
}

export function Masthead({ at, player, isOver, mayExit }: Props) {
  return (
    <header
      class={classes("masthead", isSiteTab && !isOver && "launched", !!(settings.name ?? settings.logo) && "named")}
    >
      <a class="brand" href="#/" aria-label={siteName()}>
        <img src={settings.logo ?? "icon.svg"} alt="" height="28" />
        <span>{siteName()}</span>
      </a>
      <nav aria-label={t("Pages")}>
        {!isOver &&
          pages().map(({ page, label, href }) => (
            <a key={page} href={href} aria-current={page === at.page ? "page" : undefined}>
              {label}
            </a>
          ))}
        {!isOver && mayExit && <Exit class="exit" />}
      </nav>
      {at.page !== "drill" && <LanguageButton />}
      {player && <AccountButton player={player} />}
    </header>
  );
}
