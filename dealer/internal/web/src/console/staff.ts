// Who is at the console.
import type { Info } from "../api/types";
import { store } from "../state/store";
import type { Role, Token } from "./types";

export interface Staff {
  secret: string;
  token: Token;
  dealer: Info;
  wallet: boolean;
}

/** It is in memory alone. The players' page shares this origin's storage, and a browser restores a closed tab's. */
export const staff = store<Staff | undefined>(undefined);
// The browser may keep the page for Back, which anyone may press.
addEventListener("pagehide", () => staff.set(undefined));

/** Why they have to sign in again. */
export const dismissal = store("");

/** The roles of each kind of work, as the dealer has them. This only chooses what to show. */
const roles = {
  look: ["ROLE_OPERATOR", "ROLE_CASHIER", "ROLE_AUDITOR"],
  cash: ["ROLE_OPERATOR", "ROLE_CASHIER"],
  audit: ["ROLE_OPERATOR", "ROLE_AUDITOR"],
  operate: ["ROLE_OPERATOR"],
} satisfies Record<string, Role[]>;

export type Work = keyof typeof roles;

export const may = (work: Work) => roles[work].some((role) => role === staff.get()?.token.role);
