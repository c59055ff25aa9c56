// What a tab knows of a site's launches. A launched session is kept in the page's memory, apart from the token that
// the browser may have stored. Only as the page goes is it put in the tab's storage, for the next page to resume or end.
import type { Account } from "../api/types";
import { store } from "./store";

export interface Session {
  token: string;
  account?: Account;
  /** The BCP 47 tag that the site asked for, or "". */
  language: string;
  /** It is 0 for no reality checks. */
  realityCheckMinutes: number;
  /** When the next of them is due, by the dealer's clock. It goes wherever the token does, so a reload cannot lose it. */
  checkAt?: number;
  /** Until when a reload may resume it. Some browsers take reopening a closed tab for a reload. */
  resumeBy?: number;
}

interface Handover {
  /** It is there if the tab was showing a site's launch. */
  returnUrl?: string;
  sessions: Session[];
}

const key = "paigow.launch";

function findStorage(): Storage | undefined {
  try {
    sessionStorage.setItem("paigow.probe", "");
    sessionStorage.removeItem("paigow.probe");
    return sessionStorage;
  } catch {
    return undefined;
  }
}

const storage = findStorage();

/**
 * A browser may bar a frame from storage. The handover is then the state of the page's entry in the tab's history, which
 * only this origin can read. The frame's name would also outlast a reload, but the parent could read that.
 */
export const usesHistory = !storage;

export function readHandover(): Handover {
  const kept: unknown = storage ? JSON.parse(storage.getItem(key) ?? "null") : history.state;
  return (kept as Handover | null) ?? { sessions: [] };
}

export function writeHandover(handover: Handover): void {
  if (storage) storage.setItem(key, JSON.stringify(handover));
  else history.replaceState(handover, "");
}

/** The session that the page is playing in. */
export const launched = store<Session | undefined>(undefined);

export const launchCode = () => /^#\/launch\/(.+)/.exec(location.hash)?.[1];

const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

export const wasReloaded = arrival?.type === "reload";

const { returnUrl } = readHandover();

/** A site's tab plays as whoever was launched in it, or as nobody. It stays one through a reload and Back. */
export const isSiteTab = !!launchCode() || (returnUrl !== undefined && arrival?.type !== "navigate");

/** The tab's last launch. */
export const site = store<{ returnUrl: string; demo?: boolean } | undefined>(
  isSiteTab ? { returnUrl: returnUrl ?? "" } : undefined,
);
