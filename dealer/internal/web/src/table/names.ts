// What to call the people at a table.
import type { View } from "../api/types";
import { t } from "../language/say";
import { capitalized } from "../words";

interface Named {
  position: number;
  name: string;
  /** A past round's seats do not say. */
  bot?: boolean;
}

/** The names that the dealer gives are stored, and so are the same in every language. */
const botsName = /^Bot (\d+)$/;
const guestsName = /^Guest$/;

/** A player's name, translated if it is the one that the dealer gives a guest who typed none. */
export const shownName = (name: string) => (guestsName.test(name) ? t("Guest") : name);

function nameOf({ name, bot }: Named): string {
  const [, n] = botsName.exec(name) ?? [];
  return n && bot !== false ? t("Bot {n}", { n }) : shownName(name);
}

/** Names that differ only in case, width, spaces or marks that cannot be seen look the same. */
const looks = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");

/** A name for a seat's plate, if it is taken. One that could pass for another, or for the house, is given its seat. */
export function plateName(seats: Named[], position: number): string | undefined {
  const seat = seats.find((each) => each.position === position);
  if (!seat) return undefined;
  const name = nameOf(seat);
  const others = seats.filter((each) => each !== seat).map(nameOf);
  const taken = [...others, t("House"), t("the house"), t("Dealer"), t("Bank"), t("you"), t("Free seat")];
  return taken.map(looks).includes(looks(name)) ? t("{name} (seat\u00a0{seat})", { name, seat: position }) : name;
}

/** A name to use in a sentence. The isolates keep a right-to-left name from reordering the words around it. */
export function nameAmong(seats: Named[], position: number): string {
  const name = plateName(seats, position);
  return position === 0 ? t("the house") : name ? `\u2068${name}\u2069` : t("seat {seat}", { seat: position });
}

export const nameAt = (view: View, position: number) => nameAmong(view.table?.seats ?? [], position);

/**
 * The dealer's words speak of seats, and the board of people: "seat 2's train" becomes "Ida's train", or "your train".
 * So each catalogue must word a seat just as the dealer does in that language.
 */
export function withNames(words: string, own: number, nameOf: (position: number) => string): string {
  const yours = t("seat {seat}'s", { seat: own });
  const anySeat = t("seat {seat}", { seat: "(\\d+)" });
  return words.replace(new RegExp(`(?<![a-z])(?:${yours}|${anySeat})`, "gi"), (found, at?: string) => {
    const name = at ? nameOf(Number(at)) : t("your");
    return found === found.toLowerCase() ? name : capitalized(name);
  });
}

/** The same, of the round in progress. */
export const inNames = (view: View, words: string) => withNames(words, view.position, (at) => nameAt(view, at));
