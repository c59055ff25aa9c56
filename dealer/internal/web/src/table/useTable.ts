import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import * as dealer from "../api/dealer";
import { Refusal } from "../api/http";
import type { MoveRequest, Result, Table, View } from "../api/types";
import { watch } from "../api/watch";
import { noteSeen, seedFor, seenIn } from "../fair/seen";
import { noteShown } from "../fair/shown";
import { familyOf } from "../families";
import { useAction, type Action } from "../state/async";
import { refreshBalance, seats } from "../state/session";

/** A finished round, which stays on the felt while the next is being opened. */
export interface Ended {
  result: Result;
  /** Where the viewer sat in it, or 0. */
  position: number;
  /** The last view of it, unless the page was loaded since. */
  before?: View;
}

/** All that a game's screen is given. */
export interface Sitting {
  view: View;
  /** The table with its options and pay tables, which views leave out. */
  table: Table;
  ended?: Ended;
  action: Action;
  /** These are tasks for `action.run`. A move answers the view on the screen, unless it is given a later one. */
  move: (move: MoveRequest, answering?: View) => Promise<void>;
  sit: (position?: number) => Promise<void>;
  seatBots: () => Promise<View | undefined>;
}

interface State {
  view?: View;
  ended?: Ended;
  lost?: boolean;
  refusal?: string;
}

/** Takes in a view. When a round ends the next view is already of the next round, so the page holds on to the result. */
function advance(id: string, state: State, view: View): State {
  const { view: before, ended } = state;
  const result = view.lastResult;
  if (!result || view.dealt) return { view };
  if (ended?.result.round === result.round) return { view, ended };
  if (before?.round === result.round) return { view, ended: { result, before, position: before.position } };
  const { position } = view;
  return seenIn(id, result.round)?.position === position ? { view, ended: { result, position } } : { view };
}

/** Follows a table, and plays at it. */
export function useTable(id: string) {
  const [state, setState] = useState<State>({});
  const action = useAction();

  // A reply can overtake the stream. A stream's first view is always taken, since a restored dealer counts from lower.
  const accept = useCallback(
    (view?: View, first = false) =>
      setState((old) =>
        view && (first || BigInt(view.sequence) > BigInt(old.view?.sequence ?? -1)) ? advance(id, old, view) : old,
      ),
    [id],
  );
  useEffect(
    () =>
      watch(id, {
        onView: accept,
        onLost: () => setState((old) => ({ ...old, lost: true })),
        onRefusal: ({ message }) => setState({ refusal: message }),
      }),
    [id, accept],
  );

  const { view, lost } = state;
  const { dismiss } = action;
  const ownSpot = view?.banked?.spots.some((spot) => spot.position === view.position);
  useEffect(refreshBalance, [view?.round, view?.turn, view?.position, view?.banked?.bank?.position, ownSpot, lost]);
  useEffect(dismiss, [dismiss, view?.round, view?.dealt]);
  useLayoutEffect(() => {
    const shown = view?.position ? familyOf(view.table?.game ?? "")?.shown?.(view) : undefined;
    if (view && shown) noteShown(view.commitment, shown);
  }, [view]);
  const position = view?.position;
  useEffect(() => {
    if (position !== undefined) seats.set(id, position || undefined);
  }, [id, position]);

  async function move(made: MoveRequest, answering = view) {
    if (!answering) return;
    const { round, turn } = answering;
    if (!(made.bet ?? made.takeBank ?? made.ready)) {
      accept(await dealer.act(id, { round, turn, move: made }));
      if (made.withdraw) noteSeen(id, round, undefined);
      return;
    }
    // The note is made first, in case the page is closed before the answer comes.
    const [earlier, seen] = [seenIn(id, round), seedFor(id, answering)];
    noteSeen(id, round, seen);
    try {
      const after = await dealer.act(id, {
        round,
        turn,
        move: made,
        commitment: seen.commitment,
        clientSeed: seen.clientSeed,
      });
      noteSeen(id, round, { ...seen, accepted: true });
      accept(after);
    } catch (error) {
      if (error instanceof Refusal) noteSeen(id, round, earlier);
      throw error;
    }
  }

  async function seatBots() {
    const after = await dealer.seatBots(id);
    accept(after);
    return after;
  }

  return {
    ...state,
    action,
    move,
    sit: async (at?: number) => accept(await dealer.sit(id, at)),
    seatBots,
  };
}
