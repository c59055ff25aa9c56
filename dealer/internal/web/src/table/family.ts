// All that differs between families of games.
import { createContext, type ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import type { Result, Table, View } from "../api/types";
import type { Redeal } from "../fair/check";
import type { Shown } from "../fair/shown";
import type { Step } from "../fair/step";
import { t } from "../language/say";
import { gameTitle } from "../state/games";
import type { Sitting } from "./sitting";

export interface Family {
  /** The heading of its room in the lobby. */
  title: () => string;
  cloth: (game: string) => string;
  art: (game: string) => ComponentChildren;
  /** Buttons beside the one for the rules. */
  tools?: (table: Table) => ComponentChildren;
  screen: (sitting: Sitting) => ComponentChildren;
  past: (result: Result, position: number, nameOf: (position: number) => string) => Past | undefined;
  /** Deals a finished round again, and says what holds. */
  redeal: (round: Redeal) => Promise<Step[]>;
  /** What a view shows its player of their own tiles, for that check to hold the dealer to. */
  shown?: (view: View) => Shown | undefined;
}

/** A finished round, for the player at one position. */
interface Past {
  headline: string;
  net?: bigint | string;
  detail: ComponentChildren;
}

export type FamilyOf = (game: string) => Family | undefined;

/** The top of the page provides this, so that what the families import need not import them. */
export const Families = createContext<FamilyOf>(() => undefined);

export const useFamilyOf = () => useContext(Families);

/** What to say of a game that has no family here. */
export const cannotShow = (game: string) =>
  t("this page cannot show {game}; reload it for a newer one", { game: gameTitle(game) });
