// What the page calls things. Nothing here decides anything.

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
export const sentence = (text: string) => capitalized(text) + (/[.?!]$/.test(text) ? "" : ".");

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** Joins the class names that apply. */
export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");

/** Says what money a player's amounts are in. */
export const currencyNote = ({ currency, demo }: { currency: string; demo: boolean }) =>
  demo || !currency ? "Amounts are play money, which has no value." : `Amounts are in ${currency}.`;
