import { useEffect, useState } from "preact/hooks";
import type { SessionTotals } from "../api/types";
import { t } from "../language/say";
import { money, signedMoney, toneOf } from "../money";
import type { Loaded } from "../state/async";
import { minute } from "../state/reality";
import { account, dealerNow } from "../state/session";
import { Loading } from "../ui/Notice";
import { currencyNote, paragraph } from "../words";

const twoDigits = (n: number) => String(n).padStart(2, "0");

/** The time since a session began, as in 1:05:09. */
export function SessionClock({ startTime }: { startTime: string }) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const ticker = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(ticker);
  }, []);
  const elapsed = Math.max(0, dealerNow() - Date.parse(startTime));
  const minutes = Math.floor(elapsed / minute);
  const seconds = Math.floor(elapsed / 1000);
  return <time>{`${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}:${twoDigits(seconds % 60)}`}</time>;
}

/** The session's time and money. It keeps its height while it loads, so that the buttons below it stay put. */
export function SessionFigures({ counted }: { counted: Loaded<SessionTotals> }) {
  const { value } = counted;
  const player = account.get();
  if (!value && counted.error) return <Loading of={counted} />;
  return (
    <>
      <dl class="terms session-figures" aria-live="off" aria-busy={!value}>
        <div>
          <dt>{t("Time played")}</dt>
          <dd>{value ? <SessionClock startTime={value.startTime} /> : "…"}</dd>
        </div>
        <div>
          <dt>{t("Wagered")}</dt>
          <dd>{value ? money(value.wageredCents) : "…"}</dd>
        </div>
        <div>
          <dt>{t("Net result")}</dt>
          <dd class={toneOf(value?.netCents ?? 0n)}>{value ? signedMoney(value.netCents) : "…"}</dd>
        </div>
      </dl>
      <p class="fine">
        {paragraph(player && currencyNote(player), t("A stake that is still in play is not counted yet."))}
      </p>
    </>
  );
}
