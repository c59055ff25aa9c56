// The lines that a filter lets through, as far as they have been fetched.
import { getStatement } from "../api/dealer";
import type { StatementLine } from "../api/types";
import { plainMoney } from "../money";
import { account } from "../state/session";

/** A filter is the query of the page's address, so that Back and a reload return to it. Days are local. */
export type FilterKey = "table" | "game" | "round" | "from" | "to";

export interface Statement {
  lines: StatementLine[];
  nextPageToken: string;
  wallet: boolean;
}

function startOf(day: string | null, daysLater = 0): string | undefined {
  const start = new Date(`${day ?? ""}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime()) ? undefined : start.toISOString();
}

/** Adds about a page of lines to a statement, or starts one. */
export async function extend(query: string, sofar: Statement | undefined, details: boolean): Promise<Statement> {
  const filter = new URLSearchParams(query);
  const round = filter.get("round")?.trim() ?? "";
  if (!/^\d{0,15}$/.test(round)) throw new Error("a round is a number, such as 12");
  const page = await getStatement({
    tableId: filter.get("table") ?? "",
    game: filter.get("game") ?? "",
    round,
    fromTime: startOf(filter.get("from")),
    toTime: startOf(filter.get("to"), 1),
    pageSize: details ? 50 : 500,
    pageToken: sofar?.nextPageToken,
    details,
  });
  const statement = { ...page, lines: [...(sofar?.lines ?? []), ...page.lines] };
  return page.lines.length === 0 && page.nextPageToken ? extend(query, statement, details) : statement;
}

/** Where the player was when they opened a round. */
let left: { owner?: string; query: string; statement: Statement; scrollY: number } | undefined;

export function leaveAt(query: string, statement: Statement): void {
  left = { owner: account.get()?.id, query, statement, scrollY };
}

/** It holds only until they go anywhere else, after which there may be more to show. */
export const placeLeft = () => (left?.owner === account.get()?.id ? left : undefined);

export function forgetPlace(): void {
  left = undefined;
}

addEventListener("hashchange", () => /^#\/(round|history)/.test(location.hash) || forgetPlace());

const kinds: Partial<Record<StatementLine["kind"], string>> = {
  LINE_KIND_OPENING: "Opening money",
  LINE_KIND_DEPOSIT: "Deposit",
  LINE_KIND_WITHDRAWAL: "Withdrawal",
  LINE_KIND_ADJUSTMENT: "Correction by the house",
  LINE_KIND_RESULT: "Result",
  LINE_KIND_STAKE: "Stake put up",
  LINE_KIND_REFUND: "Stake given back",
  LINE_KIND_NOTICE: "Not played",
  LINE_KIND_RECONCILED: "Result of a round lost in an outage",
};

export const kindOf = (line: StatementLine) => kinds[line.kind] ?? "Other";

/** Every line of a filter, oldest first. No cell needs quotes or can be a formula, since ids are letters, digits, hyphens and dots. */
export async function asCsv(query: string): Promise<string> {
  let statement = await extend(query, undefined, false);
  while (statement.nextPageToken) statement = await extend(query, statement, false);
  const { lines, wallet } = statement;
  const rows = lines.map((line) => [
    line.time,
    kindOf(line),
    line.game,
    line.tableId,
    line.tableId && line.round,
    plainMoney(line.cents),
    wallet ? "" : plainMoney(line.balanceCents),
  ]);
  return ["time,kind,game,table,round,amount,balance", ...rows.reverse().map((row) => row.join(",")), ""].join("\r\n");
}
