import { useEffect, useState } from "preact/hooks";
import { t } from "../language/say";
import { dealerNow } from "../state/session";
import { classes } from "../words";

/** Counts down to a deadline. Key it by the deadline, so that its ring starts full. A `calm` one costs nothing when it runs out. */
export function Timer({ deadline, calm }: { deadline: string; calm?: boolean }) {
  const [start] = useState(dealerNow);
  const [now, setNow] = useState(start);
  useEffect(() => {
    const ticker = setInterval(() => setNow(dealerNow()), 500);
    return () => clearInterval(ticker);
  }, []);
  const end = Date.parse(deadline);
  const left = Math.max(0, end - now);
  const seconds = Math.round(left / 1000);
  return (
    <span
      class={classes("timer", seconds <= 5 && !calm && "urgent", seconds > 99 && "minutes")}
      role="timer"
      aria-label={t("{n, plural, one {# second} other {# seconds}} left", { n: seconds })}
    >
      <svg viewBox="-20 -20 40 40" aria-hidden="true">
        <circle r="18" />
        <circle r="18" pathLength="1" stroke-dasharray={`${left / Math.max(1, end - start)} 1`} />
      </svg>
      {seconds > 99 ? t("{n}m", { n: Math.floor(seconds / 60) }) : seconds}
    </span>
  );
}
