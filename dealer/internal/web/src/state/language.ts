// Chooses the page's language, and fetches all that a change of it needs.
import { getChart } from "../api/advisor";
import { listGames } from "../api/dealer";
import { token, Unreachable } from "../api/http";
import { setLanguage, type Catalogue } from "../language/say";
import { bestOf } from "../language/tags";
import { faces } from "./faces";
import { setGames } from "./games";
import { route } from "./route";
import { account } from "./session";
import { store, stored } from "./store";
import { launched } from "./tab";

const chosen = stored("language", "");

/** It outlasts the session, so that the page says goodbye in the language that it played in. */
let ofLaunch = "";

/** The language on the screen. There is none until its catalogue has come. */
export const shownLanguage = store<string | undefined>(undefined);

/** Takes the language of a launch that no longer works, which has no session to name it. */
export function noteLaunchLanguage(language: string): void {
  ofLaunch = language;
}

function wanted(): string {
  ofLaunch = launched.get()?.language ?? ofLaunch;
  // The drill is for the house's dealers.
  return route.get().page === "drill" ? "en" : bestOf([ofLaunch, chosen.get(), ...navigator.languages]);
}

// A launch may be refused before any catalogue is loaded, and the dealer should say why in the right language.
setLanguage(wanted(), {});

async function fetchCatalogue(tag: string): Promise<Catalogue> {
  if (tag === "en") return {};
  const response = await fetch(`${tag}.json`, { signal: AbortSignal.timeout(15_000) }).catch(() => undefined);
  if (!response?.ok) throw new Unreachable();
  return (await response.json()) as Catalogue;
}

/** Puts the page into the language that is wanted now. If that fails, all of it stays in the one that it was in. */
export async function showLanguage(): Promise<void> {
  const language = wanted();
  const before = shownLanguage.get();
  if (language === before) return;
  const [catalogue, listing] = await Promise.all([fetchCatalogue(language), before ? listGames(language) : undefined]);
  // Signing in loads the tiles' names, so there are none to replace until that has begun.
  const chart = token.get() && (before ?? account.get()) ? await getChart("tiles", language) : undefined;
  if (language !== wanted()) return;
  setLanguage(language, catalogue);
  if (listing) setGames(listing.games);
  if (before ?? chart) faces.set(chart?.tiles ?? []);
  document.documentElement.lang = language;
  shownLanguage.set(language);
}

/** Takes the player's choice. In a launched session it overrides the site's, until the next launch. */
export async function chooseLanguage(language: string): Promise<void> {
  chosen.set(language);
  ofLaunch = "";
  const session = launched.get();
  if (session) launched.set({ ...session, language });
  await showLanguage();
}
