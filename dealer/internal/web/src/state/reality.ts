// A launched session's time and money, and when the player is due to be reminded of them.
import { getSession } from "../api/dealer";
import type { SessionTotals } from "../api/types";
import { t } from "../language/say";
import { account, dealerNow, setDealerTime } from "./session";
import { store } from "./store";
import { launched } from "./tab";

export const minute = 60_000;

/** The dealer's latest figures. */
export const totals = store<SessionTotals | undefined>(undefined);
/** A reality check is waiting for its answer. */
export const checkIsDue = store(false);

/** Asks the dealer for the figures up to now. */
export async function countSession(): Promise<SessionTotals> {
  let counted = await getSession(totals.get()?.cursor);
  while (counted.more) counted = await getSession(counted.cursor);
  setDealerTime(counted.time);
  const known = totals.get();
  if (!known || Date.parse(known.time) <= Date.parse(counted.time)) totals.set(counted);
  return counted;
}

function lookAtClock(): void {
  const isDue = dealerNow() >= (launched.get()?.checkAt ?? Infinity);
  if (isDue !== checkIsDue.get()) checkIsDue.set(isDue);
}
setInterval(lookAtClock, 1000);
account.subscribe(lookAtClock);
totals.subscribe(lookAtClock);

/** Every stake that the page places passes through here first. */
export function refuseStakeIfCheckIsDue(): void {
  lookAtClock();
  if (checkIsDue.get()) throw new Error(t("nothing was staked, because a reality check came first"));
}

/** The next check is at the next whole number of intervals, so putting one off does not put off the rest. */
export function answerCheck(): void {
  const session = launched.get();
  if (!session?.checkAt) return;
  const interval = session.realityCheckMinutes * minute;
  const passed = Math.floor((dealerNow() - session.checkAt) / interval) + 1;
  launched.set({ ...session, checkAt: session.checkAt + passed * interval });
  lookAtClock();
}
