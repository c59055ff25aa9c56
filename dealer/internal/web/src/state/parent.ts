// What the page tells the site that frames it. docs/integrator/page.md is the contract.
import { Refusal, Unreachable } from "../api/http";
import { settings } from "./settings";

type Message =
  | { type: "balance"; balanceCents: string; currency: string; demo: boolean }
  | { type: "seated"; tableId: string }
  | { type: "roundStarted"; tableId: string; round: string; stakedCents: string }
  | { type: "roundEnded"; tableId: string; round: string; netCents: string }
  | { type: "error"; reason: string; sessionOver: boolean }
  | { type: "exit" };

const listed = settings.origins ?? [];

/** Matches as the dealer does. */
function isListed(origin: string): boolean {
  return listed.some((entry) => {
    const [scheme = "", rest] = entry.split("*");
    return rest === undefined ? entry === origin : origin.startsWith(scheme) && origin.endsWith(rest);
  });
}

/** The origins that the parent may have. The browser drops a message that is addressed to any but its real one. */
function findTargets(): string[] {
  if (parent === window) return [];
  // Firefox has no ancestorOrigins, and a site can withhold both that and the referrer.
  const ancestor = (location as Partial<Location>).ancestorOrigins?.[0];
  const origin = ancestor ?? (document.referrer && new URL(document.referrer).origin);
  return isListed(origin) ? [origin] : listed.filter((entry) => !entry.includes("*"));
}

const targets = findTargets();

export function tellParent(message: Message): void {
  for (const origin of targets) parent.postMessage({ source: "paigow", ...message }, origin);
}

/** Only a refusal's reason is passed on, since its words may name the player's pieces. */
export function tellOfError(error: unknown): void {
  if (error instanceof Refusal) tellParent({ type: "error", reason: error.reason, sessionOver: false });
  if (error instanceof Unreachable) tellOfOutage();
}

export const tellOfOutage = () => tellParent({ type: "error", reason: "UNAVAILABLE", sessionOver: false });
