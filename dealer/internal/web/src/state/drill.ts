// The drill on a house way that this browser has under way. It is drawn whole, so taking it needs no token.
import type { Drill, TileFace } from "../api/types";
import { stored } from "./store";

export interface Sitting {
  drill: Drill;
  faces: TileFace[];
  /** The time allowed for a test. Practice has none. */
  minutes?: number;
  /** The person who is tested. */
  name: string;
  /** When a test began and ended, in milliseconds on the dealer's clock. */
  began?: number;
  ended?: number;
  /** Whether each answer so far was right, in the order of the questions. */
  marks: boolean[];
}

export const sitting = stored<Sitting | null>("drill", null);
