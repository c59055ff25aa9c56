import { useEffect, useRef } from "preact/hooks";
import type { Account } from "../api/types";
import { t } from "../language/say";
import { signedMoney, toneOf } from "../money";
import { countSession, totals } from "../state/reality";
import { useStore } from "../state/store";
import { launched } from "../state/tab";
import { SessionClock } from "./SessionFigures";

/** How long to wait before asking again for figures that did not come, in milliseconds. */
const retryTime = 5000;

/** What stays in sight on every page: that this is a demo, and the clock and net result of a session with reality checks. */
export function SessionBar({ player }: { player: Account }) {
  const hasChecks = !!useStore(launched)?.realityCheckMinutes;
  if (!player.demo && !hasChecks) return null;
  return (
    <aside class={player.demo ? "session-bar demo" : "session-bar"} aria-label={t("This session")}>
      {player.demo && <strong>{t("Demo: play money only")}</strong>}
      {hasChecks && <Position player={player} />}
    </aside>
  );
}

function Position({ player }: { player: Account }) {
  const figures = useStore(totals);
  // Putting a stake up leaves this sum as it is, and a result changes it, unless a site's wallet is not answering.
  const worth = String(BigInt(player.balanceCents) + BigInt(player.inPlayCents));
  const nothingInPlay = player.inPlayCents === "0";
  const countedAt = useRef("");
  useEffect(() => {
    if (!nothingInPlay && worth === countedAt.current) return;
    let wanted = true;
    async function count() {
      if (!wanted) return;
      try {
        await countSession();
        countedAt.current = worth;
      } catch {
        setTimeout(() => void count(), retryTime);
      }
    }
    void count();
    return () => {
      wanted = false;
    };
  }, [worth, nothingInPlay]);
  if (!figures) return null;
  return (
    <dl>
      <dt>{t("Time")}</dt>
      <dd>
        <SessionClock startTime={figures.startTime} />
      </dd>
      <dt>{t("Net")}</dt>
      <dd class={toneOf(figures.netCents)}>{signedMoney(figures.netCents)}</dd>
    </dl>
  );
}
