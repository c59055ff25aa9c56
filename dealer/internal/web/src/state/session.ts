// Who is playing, and at which dealer.
import { getChart } from "../api/advisor";
import { createGuest, getBalance, getInfo, getStanding, leave } from "../api/dealer";
import { lapse, Refusal, token } from "../api/http";
import type { Account, Info, Standing, View } from "../api/types";
import { t } from "../language/say";
import { setUnit } from "../money";
import { faces } from "./faces";
import { tellParent } from "./parent";
import { store, stored } from "./store";

export const info = store<Info | undefined>(undefined);
export const account = store<Account | undefined>(undefined);
/** Where the player has a seat, what a fresh start would give them, and what their wallet has yet to take. */
export const standing = store<Omit<Standing, "account">>({
  tableIds: [],
  refillCents: "0",
  owedCents: "0",
  returningCents: "0",
  inDoubtCents: "0",
  balanceUnknown: false,
});
/** Why the player has to sign in again, if they did not ask to. */
export const dismissal = store("");

/** Why a launch could not seat its player at its table. */
export const seatRefused = store<{ id: string; why: string } | undefined>(undefined);

let clockSkew = 0;

/** The time on the dealer's clock, which is the one that deadlines go by. */
export const dealerNow = () => Date.now() + clockSkew;

export function setDealerTime(time: string): void {
  clockSkew = Date.parse(time) - Date.now();
}

/** Meets the dealer, and comes in by the way given. */
export async function resume(enter: () => Promise<void>): Promise<true> {
  const dealer = await getInfo();
  setDealerTime(dealer.time);
  setUnit(dealer.unitCents);
  info.set(dealer);
  try {
    await enter();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!lapse.get()) dismissal.set(error.message);
  }
  return true;
}

/** Signs in with the token of the last visit, if there was one. */
export async function enterAsBefore(): Promise<void> {
  if (token.get()) await signIn(token.get());
}

let signedInWith = "";

export async function signIn(bearer: string): Promise<void> {
  if (!/^[!-~]+$/.test(bearer)) throw new Error(t("that is not a token; paste it whole, with no spaces"));
  const found = await getStanding(bearer);
  if (found.account) setUnit(found.account.unitCents);
  signedInWith = bearer;
  dismissal.set("");
  lapse.set(null);
  token.set(bearer);
  faces.set((await getChart("tiles")).tiles);
  if (signedInWith !== bearer) return; // Another tab may have lost the token meanwhile.
  keep(found);
  if (found.balanceUnknown) void askWallet(found);
}

function keep(found: Standing): void {
  standing.set(found);
  account.set(found.account);
  if (found.account && !found.balanceUnknown) tellOfBalance(found.account);
}

let balanceTold: string | undefined;

function tellOfBalance({ balanceCents, currency, demo }: Account): void {
  if (balanceCents !== balanceTold) tellParent({ type: "balance", balanceCents, currency, demo });
  balanceTold = balanceCents;
}

export async function signUp(name: string): Promise<void> {
  await signIn((await createGuest(name)).token);
}

/** How long signing out waits for the dealer before the page forgets its player regardless, in milliseconds. */
export const signOutTime = 3000;

/** Gives up the player's seats first, so that no table waits for them. */
export async function signOut(): Promise<void> {
  const timeUp = new Promise<false>((resolve) => setTimeout(resolve, signOutTime, false));
  const left = await Promise.race([leaveEverywhere().catch(() => false), timeUp]);
  forgetToken();
  if (!left)
    dismissal.set(
      t("you are signed out, but the dealer was not reached, so it keeps any seat and bet until your time runs out"),
    );
}

async function leaveEverywhere(): Promise<true> {
  for (const id of (await getStanding()).tableIds) await getUp(id);
  return true;
}

/** Leaves a table, unless the player already has. */
export async function getUp(id: string, playOut = false): Promise<View | undefined> {
  seats.set(id, undefined);
  try {
    return await leave(id, playOut);
  } catch (error) {
    if (error instanceof Refusal && error.reason === "NOT_SEATED") return undefined;
    throw error;
  }
}

export function forgetToken(): void {
  signedInWith = "";
  balanceTold = undefined;
  account.set(undefined);
  lapse.set(null);
  token.set("");
}

// The token also changes when the dealer stops taking it, and when another tab signs in or out.
token.subscribe(() => {
  if (token.get() === signedInWith) return;
  if (token.get()) location.reload();
  else if (!lapse.get()) dismissal.set(t("you have been signed out in another tab"));
  signedInWith = "";
  account.set(undefined);
});

let refreshes = 0;

export async function refreshBalance(): Promise<void> {
  if (!account.get()) return;
  const mine = ++refreshes;
  const found = await getStanding().catch(() => undefined); // It is soon asked for again.
  if (!found || mine !== refreshes || found.account?.id !== account.get()?.id) return;
  if (found.balanceUnknown) {
    standing.set({ ...standing.get(), tableIds: found.tableIds });
    void askWallet(found);
  } else keep(found);
}

let walletAsked = 0;
let walletShown = 0;

/** A wallet that does not answer hides the balance, but nothing waits for it, so it cannot keep a player from their hand. */
async function askWallet(withoutIt: Standing): Promise<void> {
  const mine = ++walletAsked;
  const found = await getBalance().catch(() => withoutIt);
  if (mine < walletShown || found.account?.id !== account.get()?.id) return;
  walletShown = mine;
  keep({ ...found, tableIds: standing.get().tableIds }); // The player may have moved meanwhile.
}

// Money also moves with no move on this page: a deposit, or a hand that the dealer finishes. A site's wallet is asked less often.
function followBalance(): void {
  if (!document.hidden) void refreshBalance();
  setTimeout(followBalance, account.get()?.wallet ? 30_000 : 4000);
}
followBalance();
addEventListener("visibilitychange", () => !document.hidden && void refreshBalance());

/** Notes that this browser keeps for whoever is signed in. Beyond `most`, the oldest go. */
export function notebook<T>(name: string, most: number) {
  const pages = stored<Record<string, T | undefined>>(name, {});
  const own = (key: string) => `${account.get()?.id ?? ""}/${key}`;
  return {
    pages,
    get: (key: string): T | undefined => pages.get()[own(key)],
    set(key: string, note: T | undefined) {
      const others = Object.entries(pages.get()).filter(([other]) => other !== own(key));
      pages.set({ ...Object.fromEntries(others.slice(1 - most)), [own(key)]: note });
    },
  };
}

/** The player's seat at each table, as last seen. */
export const seats = notebook<number>("seats", 50);
