import type { MoveRequest, Part, PastSeat, Result, Table, View } from "../api/types";
import type { Action } from "../state/async";

/** A finished round, which stays on the felt while the next is being opened. */
export interface Ended {
  result: Result;
  /** The viewer's part in it, and where they sat, or 0. */
  part?: Part;
  position: number;
  /** Who played it. */
  seats: PastSeat[];
}

/** All that a game's screen is given. */
export interface Sitting {
  view: View;
  /** The table with its options and pay tables, which views leave out. */
  table: Table;
  ended?: Ended;
  action: Action;
  /** The dealer is holding the player's move until then, for the table's shortest round. */
  waitsUntil?: string;
  /** The stream of views has broken. */
  lost?: boolean;
  /** A move has been made, and the dealer is slow to answer or out of reach. */
  unanswered: boolean;
  /** These are tasks for `action.run`. A move answers the view on the screen, unless it is given a later one. */
  move: (move: MoveRequest, answering?: View) => Promise<void>;
  /** With no seat and no position, it may lead to a copy of the table. */
  sit: (position?: number) => Promise<void>;
  /** With `playOut`, the dealer does not hold the match. */
  leave: (playOut?: boolean) => Promise<View | undefined>;
  seatBots: () => Promise<View | undefined>;
}
