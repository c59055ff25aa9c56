import type { PastSeat, TableNotice, View } from "../api/types";
import { dealerNow } from "../state/session";
import { capitalized, listed } from "../words";
import type { Ended, Sitting } from "./sitting";

export const seatAt = (view: View, position: number) => view.table?.seats.find((seat) => seat.position === position);

/** A name to use in a sentence. The isolates keep a right-to-left name from reordering the words around it. */
export function nameAmong(seats: { position: number; name: string }[], position: number): string {
  const name = seats.find((seat) => seat.position === position)?.name;
  return position === 0 ? "the house" : name ? `\u2068${name}\u2069` : `seat ${position}`;
}

export const nameAt = (view: View, position: number) => nameAmong(view.table?.seats ?? [], position);

/** The dealer's words speak of seats, and the board of people: "seat 2's train" becomes "Ida's train", or "your train". */
export function withNames(words: string, own: number, nameOf: (position: number) => string): string {
  return words.replace(/\b([Ss])eat (\d+)('s)?/g, (_, initial: string, at: string, whose = "") => {
    const name = whose && Number(at) === own ? "your" : nameOf(Number(at)) + String(whose);
    return initial === "S" ? capitalized(name) : name;
  });
}

/** The same, of the round in progress. */
export const inNames = (view: View, words: string) => withNames(words, view.position, (at) => nameAt(view, at));

/** Who played a finished round at a position, unless somebody else has taken that seat since. */
export function playedAt(view: View, ended: Ended | undefined, position: number): PastSeat | undefined {
  return ended?.seats.find((seat) => seat.position === position && !(seat.gone && seatAt(view, position)));
}

export const isAwaited = (view: View) => view.position > 0 && view.awaited.includes(view.position);

export function waitingFor(view: View): string {
  const { awaited } = view;
  if (awaited.length === 0) return "Waiting for players";
  return `Waiting for ${awaited.length > 2 ? `${awaited.length} players` : listed(awaited.map((at) => nameAt(view, at)))}`;
}

export const canSit = ({ position, table }: View) =>
  position === 0 && table?.status === "TABLE_STATUS_OPEN" && table.seats.length < table.seatCount;

/** The time of day, by the player's own clock, until which the dealer holds the match for its only player, if it does. */
export function heldUntil({ holdUntil }: View): string | undefined {
  const left = holdUntil ? Date.parse(holdUntil) - dealerNow() : 0;
  return left > 0 ? new Date(Date.now() + left).toLocaleTimeString(undefined, { timeStyle: "short" }) : undefined;
}

export const isOfTerms = (notice: TableNotice) => notice.kind === "NOTICE_KIND_TERMS_CHANGED";

export const freeSeats = ({ view, table }: Sitting) => table.seatCount - (view.table?.seats.length ?? 0);

export const maySeatBots = (sitting: Sitting) =>
  sitting.view.bots && freeSeats(sitting) > 0 && sitting.view.choices.length > 0;

/** The move that gets ready for a deal, if the player may make it. */
export const readyMove = (view?: View) => view?.choices.find((choice) => choice.move?.ready)?.move;

/** The player is in a match, or has joined one that could be dealt at any moment. */
export const isInPlay = (view: View) =>
  view.held || view.stakedCents !== "0" || view.choices.some((choice) => choice.move?.withdraw);
