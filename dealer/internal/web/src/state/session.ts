// Who is playing, and at which dealer.
import { getChart } from "../api/advisor";
import { createGuest, getBalance, getInfo, leave } from "../api/dealer";
import { lapse, Refusal, token } from "../api/http";
import type { Account, Info, Standing, View } from "../api/types";
import { faces } from "./faces";
import { isLaunch, site, takeLaunch } from "./site";
import { store, stored } from "./store";

export const info = store<Info | undefined>(undefined);
export const account = store<Account | undefined>(undefined);
/** Where the player has a seat, and what a fresh start would give them. */
export const standing = store<Omit<Standing, "account">>({ tableIds: [], refillCents: "0" });
/** Why the player has to sign in again, if they did not ask to. */
export const dismissal = store("");

export const unknownBalance = "";

let clockSkew = 0;

/** The time on the dealer's clock, which is the one that deadlines go by. */
export const dealerNow = () => Date.now() + clockSkew;

/** Meets the dealer, and signs in with the token of the last visit. */
export async function resume(): Promise<true> {
  const dealer = await getInfo();
  clockSkew = Date.parse(dealer.time) - Date.now();
  info.set(dealer);
  try {
    if (isLaunch()) {
      forgetToken(); // A link that fails must not lead to whoever played here last.
      await takeLaunch(signIn);
    } else if (token.get()) await signIn(token.get());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!lapse.get()) dismissal.set(error.message);
  }
  return true;
}

let signedInWith = "";

export async function signIn(bearer: string): Promise<void> {
  if (!/^[!-~]+$/.test(bearer)) throw new Error("that is not a token; paste it whole, with no spaces");
  const found = await lookUp(bearer);
  signedInWith = bearer;
  dismissal.set("");
  lapse.set(null);
  token.set(bearer);
  faces.set((await getChart("tiles")).tiles);
  if (signedInWith === bearer) keep(found); // Another tab may have lost the token meanwhile.
}

function keep(found: Standing): void {
  standing.set(found);
  account.set(found.account);
}

/** A wallet that does not answer hides the balance, but must not keep a player from their hand. */
async function lookUp(bearer?: string): Promise<Standing> {
  try {
    return await getBalance(bearer);
  } catch (error) {
    const launched = site.get()?.account;
    if (!(launched && error instanceof Refusal && error.reason === "WALLET_UNAVAILABLE")) throw error;
    return { ...standing.get(), account: { ...launched, balanceCents: unknownBalance } };
  }
}

export async function signUp(name: string): Promise<void> {
  await signIn((await createGuest(name)).token);
}

/** Gives up the player's seats first, so that no table waits for them. */
export async function signOut(): Promise<void> {
  for (const id of (await lookUp()).tableIds) await getUp(id);
  forgetToken();
}

/** Leaves a table, unless the player already has. */
export async function getUp(id: string): Promise<View | undefined> {
  seats.set(id, undefined);
  try {
    return await leave(id);
  } catch (error) {
    if (error instanceof Refusal && error.reason === "NOT_SEATED") return undefined;
    throw error;
  }
}

function forgetToken(): void {
  signedInWith = "";
  account.set(undefined);
  lapse.set(null);
  token.set("");
}

// The token also changes when the dealer stops taking it, and when another tab signs in or out.
token.subscribe(() => {
  if (token.get() === signedInWith) return;
  if (token.get()) location.reload();
  else if (!lapse.get()) dismissal.set("you have been signed out in another tab");
  signedInWith = "";
  account.set(undefined);
});

let refreshes = 0;

export async function refreshBalance(): Promise<void> {
  if (!account.get()) return;
  const mine = ++refreshes;
  const found = await lookUp().catch(() => undefined); // It is soon asked for again.
  if (found && mine === refreshes && found.account?.id === account.get()?.id) keep(found);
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
