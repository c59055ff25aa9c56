// Coming in from the operator's site, and going back to it.
import { exit, join, redeemLaunch } from "../api/dealer";
import { Refusal } from "../api/http";
import type { View } from "../api/types";
import { messageOf } from "./async";
import { noteLaunchLanguage, showLanguage } from "./language";
import { tellOfError } from "./parent";
import { minute } from "./reality";
import { tableLink } from "./route";
import { dealerNow, forgetToken, seatRefused, signIn, signOutTime } from "./session";
import { store } from "./store";
import { launchCode, launched, readHandover, site, usesHistory, wasReloaded, writeHandover, type Session } from "./tab";

/** How long a reload may take, from the old page's going to the new one's script, in milliseconds. */
const reloadTime = 15_000;

/** By token, the sessions that this tab is done with and the dealer has not yet said are over. */
const ending = new Map<string, Session>();

/** Set once the player has pressed Exit: whether the dealer has heard of it. */
export const exited = store<{ heard: boolean } | undefined>(undefined);

function takeHandover(mayResume: boolean): void {
  for (const { resumeBy = 0, ...session } of readHandover().sessions) {
    if (mayResume && !launched.get() && Date.now() < resumeBy) launched.set(session);
    else ending.set(session.token, session);
  }
  clearHandover();
}

function clearHandover(): void {
  writeHandover({ returnUrl: site.get()?.returnUrl, sessions: [] });
}

function handOver(): void {
  const current = launched.get();
  const earlier = [...readHandover().sessions, ...ending.values()].filter(({ token }) => token !== current?.token);
  const sessions = current ? [...earlier, { ...current, resumeBy: Date.now() + reloadTime }] : earlier;
  writeHandover({ returnUrl: site.get()?.returnUrl, sessions });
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
  const current = launched.get();
  for (const session of ending.values()) void end(session, !current || current.account?.id === session.account?.id);
}

function signOutOfPage(): void {
  const current = launched.get();
  if (current) ending.set(current.token, current);
  launched.set(undefined);
  forgetToken();
}

takeHandover(wasReloaded && !launchCode());
if (!launchCode()) endEarlierSessions();

addEventListener("pagehide", ({ persisted }) => {
  // The browser is keeping this page for Back, which anyone may press.
  if (persisted && site.get()) signOutOfPage();
  handOver();
});

// By pagehide, Chromium has already copied the history's entry for the reload. After this event the page may yet stay.
if (usesHistory) {
  addEventListener("beforeunload", () => {
    handOver();
    setTimeout(clearHandover, reloadTime);
  });
}

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  takeHandover(false);
  endEarlierSessions();
});

// A site may point its frame at a new launch, which by itself loads nothing.
addEventListener("hashchange", () => launchCode() && location.reload());

/** Why the tab's launch did not work: "used", "expired" or "ended", or "" if the dealer does not know. */
export const deadLaunch = store<string | undefined>(undefined);

function noteDeadLaunch({ reason, metadata }: Refusal): void {
  const { launch = "", return_url: returnUrl = "", language = "" } = metadata;
  noteLaunchLanguage(language);
  if (reason === "TOKEN_INVALID") deadLaunch.set(launch);
  // Any other scheme could run a script in the site's window.
  if (/^https?:\/\//i.test(returnUrl)) site.set({ returnUrl });
}

/** Signs in by the launch in the address and goes to its table, or resumes the session that was reloaded. */
export async function enterFromSite(): Promise<void> {
  const code = launchCode();
  if (!code) {
    const reloaded = launched.get();
    site.set({ returnUrl: site.get()?.returnUrl ?? "", demo: reloaded?.account?.demo });
    return reloaded && signIn(reloaded.token);
  }
  history.replaceState(null, "", "#/");
  const launch = await redeemLaunch(code).catch((error: unknown) => {
    if (error instanceof Refusal) noteDeadLaunch(error);
    endEarlierSessions();
    throw error;
  });
  const { token, account, tableId, returnUrl, language, realityCheckMinutes } = launch;
  const checkAt = realityCheckMinutes > 0 ? dealerNow() + realityCheckMinutes * minute : undefined;
  launched.set({ token, account, language, realityCheckMinutes, checkAt });
  site.set({ returnUrl, demo: account?.demo });
  endEarlierSessions();
  await showLanguage().catch(() => undefined); // App asks again, and shows the error, once the player is seated.
  await signIn(token);
  if (!tableId) return;
  const view = await join(tableId).catch((error: unknown) => {
    tellOfError(error);
    seatRefused.set({ id: tableId, why: messageOf(error) });
    return undefined;
  });
  location.replace(tableLink(view?.tableId ?? tableId));
}

/** Exits, unless that would leave a stake in play. Then it gives the views of those tables, and does nothing. */
export async function exitUnlessHeld(): Promise<View[]> {
  const bearer = launched.get()?.token ?? "";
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
  const session = launched.get();
  signOutOfPage();
  exited.set({ heard: !session });
  if (session) void end(session, false).then(() => exited.set({ heard: !ending.has(session.token) }));
}
