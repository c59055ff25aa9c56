import { useLayoutEffect, useRef } from "preact/hooks";
import type { View } from "../api/types";
import { tellOfOutage, tellParent } from "../state/parent";
import { useFamilyOf } from "./family";
import type { Ended } from "./sitting";

/** Tells the site that frames the page of the player's own seat and rounds at a table. */
export function useReports(tableId: string, view?: View, ended?: Ended, lost?: boolean): void {
  const familyOf = useFamilyOf();
  const isSeated = !!view?.position;
  useLayoutEffect(() => {
    if (isSeated) tellParent({ type: "seated", tableId });
  }, [tableId, isSeated]);
  useLayoutEffect(() => {
    if (lost) tellOfOutage();
  }, [lost]);

  // The latest rounds that have been told of. One that was over before the page came here is not news.
  const told = useRef<{ started: bigint; ended: bigint }>(undefined);
  useLayoutEffect(() => {
    if (!view) return;
    const round = BigInt(view.round);
    told.current ??= { started: round - 1n, ended: round - 1n };
    if (ended?.position && BigInt(ended.result.round) > told.current.ended) {
      told.current.ended = BigInt(ended.result.round);
      const past = familyOf(view.table?.game ?? "")?.past(ended.result, ended.position, String);
      const netCents = String(past?.net ?? 0);
      tellParent({ type: "roundEnded", tableId, round: ended.result.round, netCents });
    }
    if (view.dealt && view.held && round > told.current.started) {
      told.current.started = round;
      tellParent({ type: "roundStarted", tableId, round: view.round, stakedCents: view.stakedCents });
    }
  }, [tableId, view, ended, familyOf]);
}
