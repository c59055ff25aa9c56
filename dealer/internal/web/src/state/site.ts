// Coming in from the operator's site, and going back to it.
import { exit, redeemLaunch, sit } from "../api/dealer";
import { Refusal } from "../api/http";
import type { View } from "../api/types";
import { tableLink } from "./route";
import { forgetToken, signIn, signOutTime } from "./session";
import { store } from "./store";
import { launchCode, readHandover, site, wasReloaded, writeHandover, type Session } from "./tab";

/** How long a reload may take, from the old page's going to the new one's script, in milliseconds. */
const reloadTime = 15_000;

let current: Session | undefined;
/** By token, the sessions that this tab is done with and the dealer has not yet said are over. */
const ending = new Map<string, Session>();

/** Set once the player has pressed Exit: whether the dealer has heard of it. */
export const exited = store<{ heard: boolean } | undefined>(undefined);

function takeHandover(mayResume: boolean): void {
  for (const { resumeBy = 0, ...session } of readHandover().sessions) {
    if (mayResume && !current && Date.now() < resumeBy) current = session;
    else ending.set(session.token, session);
  }
  writeHandover({ returnUrl: site.get()?.returnUrl, sessions: [] });
}

/** Tries for as long as the page is open. What is not done by then is handed over. */
async function end({ token }: Session, keepSeats: boolean): Promise<void> {
  try {
    await exit({ keepSeats }, { bearer: token, patience: Infinity });
  } catch (error) {
    if (!isOver(error)) return;
  }
  ending.delete(token);
}

const isOver = (error: unknown) => error instanceof Refusal && error.reason === "TOKEN_INVALID";

/** A player keeps their seats, since the site may be about to launch them again, unless another has taken their tab. */
function endEarlierSessions(): void {
  for (const session of ending.values()) void end(session, !current || current.account?.id === session.account?.id);
}

function signOutOfPage(): void {
  if (current) ending.set(current.token, current);
  current = undefined;
  forgetToken();
}

takeHandover(wasReloaded && !launchCode());
if (!launchCode()) endEarlierSessions();

addEventListener("pagehide", ({ persisted }) => {
  // The browser is keeping this page for Back, which anyone may press.
  if (persisted && site.get()) signOutOfPage();
  const sessions = [...readHandover().sessions, ...ending.values()];
  if (current) sessions.push({ ...current, resumeBy: Date.now() + reloadTime });
  writeHandover({ returnUrl: site.get()?.returnUrl, sessions });
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  takeHandover(false);
  endEarlierSessions();
});

// A site may point its frame at a new launch, which by itself loads nothing.
addEventListener("hashchange", () => launchCode() && location.reload());

/** Signs in by the launch in the address and goes to its table, or resumes the session that was reloaded. */
export async function enterFromSite(): Promise<void> {
  const code = launchCode();
  if (!code) {
    site.set({ returnUrl: site.get()?.returnUrl ?? "" });
    return current && signIn(current.token);
  }
  history.replaceState(null, "", "#/");
  const launch = await redeemLaunch(code).catch((error: unknown) => {
    endEarlierSessions();
    throw error;
  });
  const { token, account, tableId, returnUrl } = launch;
  current = { token, account };
  site.set({ returnUrl });
  endEarlierSessions();
  await signIn(token);
  if (!tableId) return;
  // With no seat to be had, the table's page says so.
  await sit(tableId).catch(() => undefined);
  location.replace(tableLink(tableId));
}

/** Exits, unless that would leave a stake in play. Then it gives the views of those tables, and does nothing. */
export async function exitUnlessHeld(): Promise<View[]> {
  const bearer = current?.token ?? "";
  try {
    const { held } = await exit({ unlessHeld: true }, { bearer, patience: 0, timeout: signOutTime });
    if (held.length > 0) return held;
  } catch {
    exitNow();
    return [];
  }
  signOutOfPage();
  ending.delete(bearer);
  exited.set({ heard: true });
  return [];
}

/** Signs the player out of the page at once, and tells the dealer as soon as it can be reached. */
export function exitNow(): void {
  const session = current;
  signOutOfPage();
  exited.set({ heard: !session });
  if (session) void end(session, false).then(() => exited.set({ heard: !ending.has(session.token) }));
}
