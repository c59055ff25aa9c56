import type { View } from "../api/types";
import { listed } from "../words";

export const seatAt = (view: View, position: number) => view.table?.seats.find((seat) => seat.position === position);

/** A name to use in a sentence. The isolates keep a right-to-left name from reordering the words around it. */
export function nameAt(view: View, position: number): string {
  const name = seatAt(view, position)?.name;
  return position === 0 ? "the house" : name ? `\u2068${name}\u2069` : `seat ${position}`;
}

export const isAwaited = (view: View) => view.position > 0 && view.awaited.includes(view.position);

export function waitingFor(view: View): string {
  const { awaited } = view;
  if (awaited.length === 0) return "Waiting for players";
  return `Waiting for ${awaited.length > 2 ? `${awaited.length} players` : listed(awaited.map((at) => nameAt(view, at)))}`;
}

export const canSit = ({ position, table }: View) =>
  position === 0 && table?.status === "TABLE_STATUS_OPEN" && table.seats.length < table.seatCount;
