import type { PastSeat, TableNotice, View } from "../api/types";
import { timeOfDay } from "../language/dates";
import { t } from "../language/say";
import { dealerNow } from "../state/session";
import { listed } from "../words";
import { nameAt } from "./names";
import type { Ended, Sitting } from "./sitting";

export const seatAt = (view: View, position: number) => view.table?.seats.find((seat) => seat.position === position);

/** Who played a finished round at a position, unless somebody else has taken that seat since. */
export function playedAt(view: View, ended: Ended | undefined, position: number): PastSeat | undefined {
  return ended?.seats.find((seat) => seat.position === position && !(seat.gone && seatAt(view, position)));
}

export const isAwaited = (view: View) => view.position > 0 && view.awaited.includes(view.position);

export function waitingFor(view: View): string {
  const { awaited } = view;
  if (awaited.length === 0) return t("Waiting for players");
  if (awaited.length > 2) return t("Waiting for {n} players", { n: awaited.length });
  return t("Waiting for {names}", { names: listed(awaited.map((at) => nameAt(view, at))) });
}

export const canSit = ({ position, table }: View) =>
  position === 0 && table?.status === "TABLE_STATUS_OPEN" && table.seats.length < table.seatCount;

/** The time of day, by the player's own clock, until which the dealer holds the match for its only player, if it does. */
export function heldUntil({ holdUntil }: View): string | undefined {
  const left = holdUntil ? Date.parse(holdUntil) - dealerNow() : 0;
  return left > 0 ? timeOfDay(Date.now() + left) : undefined;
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
