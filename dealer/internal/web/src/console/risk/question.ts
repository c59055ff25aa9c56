// What the two questions of the Risk screen share.
import type { Cents } from "../../money";
import { money, type Priced } from "../currencies";
import type { risk } from "../types";

export interface BankedTable {
  id: string;
  game: string;
  seatCount: number;
  currency: string;
}

export interface Props {
  /** All are in the one currency. */
  tables: BankedTable[];
  currency: string;
  /** Reads the form, or throws words that say what to mend. */
  players: () => risk.SupposedPlayersJson;
}

export function requireNumber(what: string, text: string): number {
  if (!/^(\d+|\d*\.\d{1,2})$/.test(text.trim())) throw new Error(`type ${what} as a number, such as 30 or 7.5`);
  return Number(text);
}

export const withMargin = (cents: Cents, margin: Cents, of: Priced) =>
  BigInt(margin) > 0n ? `${money(cents, of)} ± ${money(margin, of)}` : money(cents, of);
