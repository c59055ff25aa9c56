import { useState } from "preact/hooks";
import type { Choice } from "../api/types";
import { inNames } from "../table/names";
import type { Sitting } from "../table/sitting";

interface Pick {
  tile?: string;
  end?: string;
}

export interface Picker extends Pick {
  /** The legal lays that fit what is picked. */
  fitting: (pick: Pick) => Choice[];
  /** Picks a tile or an end, and plays as soon as only one lay fits. */
  pick: (pick: Pick) => void;
  /** Puts the players' names into the dealer's name for an end. */
  inNames: (words: string) => string;
}

/** Narrows the view's choices down to one, by tile and by end in either order. */
export function usePick({ view, action, move }: Sitting): Picker {
  const turn = `${view.round} ${view.turn}`;
  const [held, hold] = useState<Pick & { turn?: string }>({});
  const { tile, end }: Pick = held.turn === turn ? held : {};

  const fitting = (wanted: Pick) =>
    view.choices.filter(
      ({ move: { lay } = {} }) => lay && lay.tile === (wanted.tile ?? lay.tile) && lay.end === (wanted.end ?? lay.end),
    );

  function pick(tapped: Pick) {
    if (tapped.tile ? tapped.tile === tile : tapped.end === end) {
      hold({});
      return;
    }
    const both = { tile, end, ...tapped };
    const next = fitting(both).length > 0 ? both : tapped;
    const [first, second] = fitting(next);
    const only = !second && first?.move;
    if (only) action.run(() => move(only));
    else hold({ ...next, turn });
  }
  return { tile, end, fitting, pick, inNames: (words) => inNames(view, words) };
}
