// Who is playing, and at which dealer.
import { getChart } from "../api/advisor";
import { createGuest, getBalance, getInfo } from "../api/dealer";
import { Refusal, token } from "../api/http";
import type { Account, Info } from "../api/types";
import { faces } from "./faces";
import { isLaunch, site, takeLaunch } from "./site";
import { store, stored } from "./store";

export const info = store<Info | undefined>(undefined);
export const account = store<Account | undefined>(undefined);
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
      signOut(); // A link that fails must not lead to whoever played here last.
      await takeLaunch(signIn);
    } else if (token.get()) await signIn(token.get());
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    dismissal.set(error.message);
  }
  return true;
}

let signedInWith = "";

export async function signIn(bearer: string): Promise<void> {
  if (!/^[!-~]+$/.test(bearer)) throw new Error("that is not a token; paste it whole, with no spaces");
  const player = await lookUp(bearer);
  signedInWith = bearer;
  token.set(bearer);
  faces.set((await getChart("tiles")).tiles);
  dismissal.set("");
  account.set(player);
}

/** A wallet that does not answer hides the balance, but must not keep a player from their hand. */
async function lookUp(bearer?: string): Promise<Account | undefined> {
  try {
    return (await getBalance(bearer)).account;
  } catch (error) {
    const launched = site.get()?.account;
    if (!(launched && error instanceof Refusal && error.reason === "WALLET_UNAVAILABLE")) throw error;
    return { ...launched, balanceCents: unknownBalance };
  }
}

export async function signUp(name: string): Promise<void> {
  await signIn((await createGuest(name)).token);
}

export function signOut(): void {
  signedInWith = "";
  account.set(undefined);
  token.set("");
}

// The token also changes when the dealer stops taking it, and when another tab signs in or out.
token.subscribe(() => {
  if (token.get() === signedInWith) return;
  if (token.get()) location.reload();
  else dismissal.set("you have been signed out");
  signedInWith = "";
  account.set(undefined);
});

let refreshes = 0;

export function refreshBalance(): void {
  const mine = ++refreshes;
  lookUp().then(
    (player) => {
      if (mine === refreshes && player?.id === account.get()?.id) account.set(player);
    },
    () => undefined, // The next move asks again.
  );
}

/** Notes that this browser keeps for whoever is signed in. Beyond `most`, the oldest go. */
export function notebook<T>(name: string, most: number) {
  const pages = stored<Record<string, T | undefined>>(name, {});
  const own = (key: string) => `${account.get()?.id ?? ""}/${key}`;
  return {
    get: (key: string): T | undefined => pages.get()[own(key)],
    set(key: string, note: T | undefined) {
      const others = Object.entries(pages.get()).filter(([other]) => other !== own(key));
      pages.set({ ...Object.fromEntries(others.slice(1 - most)), [own(key)]: note });
    },
  };
}

/** The player's seat at each table, as last seen. */
export const seats = notebook<number>("seats", 50);
