import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import * as dealer from "../api/dealer";
import { Refusal } from "../api/http";
import type { MoveRequest, View } from "../api/types";
import { watch } from "../api/watch";
import { noteSeen, seedFor, seenIn } from "../fair/seen";
import { noteShown } from "../fair/shown";
import { useAction } from "../state/async";
import { refuseStakeIfCheckIsDue } from "../state/reality";
import { dealerNow, getUp, refreshBalance, seats } from "../state/session";
import { useFamilyOf } from "./family";
import { joinAndGo } from "./join";
import { seatAt } from "./seats";
import type { Ended } from "./sitting";
import { useReports } from "./useReports";

interface State {
  view?: View;
  ended?: Ended;
  lost?: boolean;
  refusal?: Refusal;
}

/** Takes in a view. The round before it is shown to those who played it or watched it, until the next is dealt. */
function advance({ view: before, ended }: State, view: View): State {
  const { lastResult, lastPart: part, lastSeats: seats } = view;
  const position = part?.position ?? 0;
  // The same object is kept, so that it is checked once.
  const kept = ended?.result.commitment === lastResult?.commitment ? ended?.result : undefined;
  const result = kept ?? (position > 0 || before?.round === lastResult?.round ? lastResult : undefined);
  return { view, ended: result && !view.dealt ? { result, part, position, seats } : undefined };
}

/** An outage puts a deadline off with no new entry, so a heartbeat's view may differ in that alone. */
function keepTime(old: State, { sequence, deadline }: View): State {
  const isLater = old.view?.sequence === sequence && old.view.deadline !== deadline;
  return old.view && isLater ? { ...old, view: { ...old.view, deadline } } : old;
}

/** How long a move may go unanswered before the page says so, in milliseconds. */
const answerTime = 1000;

/** Follows a table, and plays at it. */
export function useTable(id: string) {
  const [state, setState] = useState<State>({});
  // A stake is on its way to the dealer.
  const [staking, setStaking] = useState(false);
  const [waitsUntil, setWaitsUntil] = useState<string>();
  const [unanswered, setUnanswered] = useState(false);
  // A watch that was refused is tried again once the player has joined.
  const [rewatches, setRewatches] = useState(0);
  const action = useAction();
  const familyOf = useFamilyOf();

  // A reply can overtake the stream. A stream's first view is always taken, since a restored dealer counts from lower.
  const accept = useCallback(
    (view?: View, first = false) =>
      setState((old) => {
        if (!view) return old;
        return first || BigInt(view.sequence) > BigInt(old.view?.sequence ?? -1)
          ? advance(old, view)
          : keepTime(old, view);
      }),
    [],
  );
  useEffect(
    () =>
      watch(id, {
        onView: accept,
        onLost: () => setState((old) => ({ ...old, lost: true })),
        onRefusal: (refusal) => setState({ refusal }),
      }),
    [id, accept, rewatches],
  );

  const { view, lost } = state;
  useReports(id, view, state.ended, lost);
  const { dismiss } = action;
  useEffect(() => void refreshBalance(), [view?.round, view?.position, view?.stakedCents, lost]);
  useLayoutEffect(dismiss, [dismiss, view?.round, view?.dealt]);
  useLayoutEffect(() => {
    const shown = view?.position ? familyOf(view.table?.game ?? "")?.shown?.(view) : undefined;
    if (view && shown) noteShown(view.commitment, shown);
  }, [view, familyOf]);
  const seat = view && seatAt(view, view.position);
  const [position, hasLeft] = [seat?.position, seat?.leaving && !seat.away];
  useEffect(() => {
    if (position) seats.set(id, hasLeft ? undefined : position);
  }, [id, position, hasLeft]);

  async function move(made: MoveRequest, answering = view) {
    if (!answering) return;
    const earliest = answering.earliestMoveTime;
    if (earliest && Date.parse(earliest) > dealerNow()) setWaitsUntil(earliest);
    const slow = setTimeout(setUnanswered, lost ? 0 : answerTime, true);
    await send(made, answering).finally(() => {
      clearTimeout(slow);
      setUnanswered(false);
      setWaitsUntil(undefined);
    });
  }

  async function send(made: MoveRequest, answering: View) {
    const { round, turn } = answering;
    if (!(made.bet ?? made.takeBank ?? made.ready)) {
      accept(await dealer.act(id, { round, turn, move: made }));
      if (made.withdraw) noteSeen(id, round, undefined);
      return;
    }
    // Getting ready for the next deal of a match stakes nothing more.
    if (!answering.held) refuseStakeIfCheckIsDue();
    // The note is made first, in case the page is closed before the answer comes.
    const [earlier, seen] = [seenIn(id, round), seedFor(id, answering)];
    noteSeen(id, round, seen);
    setStaking(true);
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
    } finally {
      setStaking(false);
    }
  }

  async function seatBots() {
    const after = await dealer.seatBots(id);
    accept(after);
    return after;
  }

  async function leave(playOut?: boolean) {
    const after = await getUp(id, playOut);
    accept(after);
    return after;
  }

  async function join() {
    const after = await joinAndGo(id);
    seats.set(id, after?.tableId === id ? after.position : undefined);
    if (after?.tableId !== id) return;
    accept(after);
    if (state.refusal) setRewatches(rewatches + 1);
  }

  /** To change seats is to leave and sit again. If somebody gets there first, the player takes any seat. */
  async function sit(at?: number) {
    if (at === undefined) return join();
    const changes = position !== undefined;
    if (changes) await getUp(id);
    try {
      accept(await dealer.sit(id, at));
    } catch (error) {
      if (changes) await join();
      throw error;
    }
  }

  return {
    ...state,
    staking,
    unanswered,
    waitsUntil,
    action,
    move,
    sit,
    leave,
    seatBots,
  };
}
