// What the page calls things. Nothing here decides anything.

import { languageTag, t } from "./language/say";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** "cup-say" is "Cup say". */
export const titled = (key: string) => capitalized(key.replaceAll("-", " "));

/** "pair-fortunes-a" is "Pair Fortunes A". */
export const named = (key: string) =>
  key
    .split("-")
    .map((word, i, all) => (i < all.length - 1 && /^(a|and|of|the|with)$/.test(word) ? word : capitalized(word)))
    .join(" ");

/** The dealer's messages are clauses. */
export const sentence = (text: string) =>
  /[.?!。？！]$/.test(text) ? capitalized(text) : t("{clause}.", { clause: capitalized(text) });

/** Joins the sentences that apply. Full-width punctuation brings its own space. */
export const paragraph = (...sentences: (string | false | undefined)[]) =>
  sentences
    .filter(Boolean)
    .join(" ")
    .replace(/([。？！]) /g, "$1");

/** For the staff's pages, which are in English only. */
export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const listed = (items: string[]) =>
  new Intl.ListFormat(languageTag() === "en" ? "en-GB" : languageTag()).format(items);

/** Joins the class names that apply. */
export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");

/** Says what money a player's amounts are in. */
export const currencyNote = ({ currency, demo }: { currency: string; demo: boolean }) =>
  demo || !currency ? t("Amounts are play money, which has no value.") : t("Amounts are in {currency}.", { currency });
