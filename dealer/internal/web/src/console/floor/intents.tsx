// What an operator can do to a table, and what they are told first.
import type { Sent, Table } from "../../api/types";
import { count } from "../../words";
import { unseat, updateTable } from "../api";
import { amountOf } from "../currencies";
import { ask, Warnings } from "../kit/Asking";
import type { operator as pb, Seating } from "../types";

export const aboutStakes =
  "A match under way is finished first. Otherwise any stakes on the table are returned at once.";

const changes = [
  { status: "TABLE_STATUS_OPEN", verb: "Reopen", done: "is open", words: "Players may sit and play again." },
  {
    status: "TABLE_STATUS_PAUSED",
    verb: "Pause",
    done: "is paused",
    words: "Players keep their seats, but no match starts.",
  },
  {
    status: "TABLE_STATUS_CLOSED",
    verb: "Close",
    done: "is closed",
    words: "Every seat is freed, and nobody may sit. Its history stays, and it can be reopened.",
  },
] as const;

/** A change that is waiting can be called off by asking for the status that the table still has. */
export const statusChanges = ({ status, changePending }: Table) =>
  changes.filter(
    (change) =>
      changePending || (change.status !== status && (status !== "TABLE_STATUS_CLOSED" || change.verb === "Reopen")),
  );

export function Changed({
  response: { table, warnings },
  done,
}: {
  response: Sent<pb.UpdateTableResponseJson>;
  done: string;
}) {
  return (
    <>
      <p>
        {table?.changePending
          ? "The change will be made when the match under way has ended."
          : `Table ${table?.id ?? ""} ${done}.`}
      </p>
      <Warnings warnings={warnings} />
    </>
  );
}

export function askForStatus(
  { table, copyCounts }: Seating,
  { status, verb, done, words }: (typeof changes)[number],
): void {
  const id = table?.id ?? "";
  const players = (table?.seats.length ?? 0) + (copyCounts?.players ?? 0) + (copyCounts?.demoPlayers ?? 0);
  ask({
    title: `${verb} table ${id}?`,
    words: [
      words,
      copyCounts && "This covers its copies and demos too.",
      players > 0 && `It has ${count(players, "player")}. ${aboutStakes}`,
    ],
    verb: `${verb} the table`,
    act: async () => <Changed response={await updateTable(id, { status })} done={done} />,
  });
}

export function askToUnseat(
  at: Table,
  name: string,
  { position, accountId, stakedCents }: Seating["sitters"][number],
): void {
  const { id } = at;
  ask({
    title: `Unseat ${name}?`,
    words: [
      `This frees seat ${position} at table ${id}. They may sit again, unless their account is suspended.`,
      stakedCents !== "0" &&
        `They have ${amountOf(stakedCents, at)}${at.demo ? " of play money" : ""} at stake. If the match has been dealt they finish it first, and otherwise it is returned.`,
    ],
    verb: "Free the seat",
    ifLost: "See on the floor whether they still have the seat.",
    async act() {
      // With the account named, whoever has taken the seat meanwhile is left alone.
      const { table } = await unseat(id, { position, accountId });
      const waits = table?.seats.some((seat) => seat.position === position && seat.unseated);
      return waits ? `${name} will leave when the match has ended.` : `${name} has left table ${id}.`;
    },
  });
}
