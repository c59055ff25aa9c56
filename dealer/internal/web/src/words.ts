// What the page calls things. Nothing here decides anything.

const games: Record<string, { title: string; about: string } | undefined> = {
  tiles: {
    title: "Pai Gow",
    about: "Split four tiles into two hands. Beat both of the banker’s to win; beat one to push.",
  },
  poker: {
    title: "Pai Gow Poker",
    about: "Split seven cards into hands of two and five. Beat both of the banker’s to win.",
  },
  draw: { title: "Draw", about: "Match either end of the line, and draw when you cannot. Go out first to score." },
  block: {
    title: "Block",
    about: "Match either end of the line, with nothing to draw. Go out first, or block the rest.",
  },
  partnership: { title: "Partnership", about: "Block for four. Partners sit opposite each other and score together." },
  matador: { title: "Matador", about: "Touching halves add up instead of matching, and a matador goes anywhere." },
  "basic-trains": {
    title: "Basic Trains",
    about: "Found a train with a double. Add to your own, then to everyone else’s.",
  },
  "mexican-train": {
    title: "Mexican Train",
    about: "Play on your train, the shared one or any that is marked. Lowest score wins.",
  },
};

export const gameTitle = (game: string) => games[game]?.title ?? titled(game);
export const aboutGame = (game: string) => games[game]?.about ?? "";
export const isBanked = (game: string) => game === "tiles" || game === "poker";

/** Games in the order above, and any that is newer than this page last. */
export const gameOrder = (game: string) => (game in games ? Object.keys(games).indexOf(game) : 99);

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
