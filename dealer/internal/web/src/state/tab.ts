// What a tab knows of a site's launches. A launched session is kept in the page's memory, apart from the token that
// the browser may have stored. Only as the page goes is it put in the tab's storage, for the next page to resume or end.
import type { Account } from "../api/types";
import { store } from "./store";

export interface Session {
  token: string;
  account?: Account;
  /** Until when a reload may resume it. Some browsers take reopening a closed tab for a reload. */
  resumeBy?: number;
}

interface Handover {
  /** It is there if the tab was showing a site's launch. */
  returnUrl?: string;
  sessions: Session[];
}

const key = "paigow.launch";

/** Where storage is barred, nothing is handed over, and a reload ends the session. */
export function readHandover(): Handover {
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? "null") as Handover | null) ?? { sessions: [] };
  } catch {
    return { sessions: [] };
  }
}

export function writeHandover(handover: Handover): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(handover));
  } catch {
    // See readHandover.
  }
}

export const launchCode = () => /^#\/launch\/(.+)/.exec(location.hash)?.[1];

const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

export const wasReloaded = arrival?.type === "reload";

const { returnUrl } = readHandover();

/** A site's tab plays as whoever was launched in it, or as nobody. It stays one through a reload and Back. */
export const isSiteTab = !!launchCode() || (returnUrl !== undefined && arrival?.type !== "navigate");

/** The tab's last launch. */
export const site = store<{ returnUrl: string } | undefined>(isSiteTab ? { returnUrl: returnUrl ?? "" } : undefined);
