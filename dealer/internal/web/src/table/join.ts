import { join } from "../api/dealer";
import type { View } from "../api/types";
import { tableLink } from "../state/route";
import { seatRefused } from "../state/session";

/** Takes a seat at a table or at a copy of it, and goes to whichever that is. */
export async function joinAndGo(id: string): Promise<View | undefined> {
  seatRefused.set(undefined);
  const view = await join(id);
  location.hash = tableLink(view?.tableId ?? id);
  return view;
}

/** The table that a copy such as "tiles.2" follows. Any other id is its own. */
export const originalOf = (id: string) => id.split(".")[0] ?? id;
