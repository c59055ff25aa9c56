// The lines that a filter lets through, as far as they have been fetched.
import { getStatement } from "../api/dealer";
import type { StatementLine } from "../api/types";
import { languageTag, t } from "../language/say";
import { halfWidth } from "../money";
import { account } from "../state/session";

/** A filter is the query of the page's address, so that Back and a reload return to it. Days are local. */
export type FilterKey = "table" | "game" | "round" | "from" | "to";

export interface Statement {
  lines: StatementLine[];
  nextPageToken: string;
  wallet: boolean;
  /** The player's money when its first lines were asked for. Once that has changed, there are newer ones. */
  asOf: string;
}

export function moneyNow(): string {
  const { balanceCents = "", inPlayCents = "" } = account.get() ?? {};
  return `${balanceCents} ${inPlayCents}`;
}

/** Reads a round's number, or throws words that the player can act on. */
export function readRound(text: string): string {
  const round = halfWidth(text).replace(/^0+/, "");
  if (!/^\d{1,15}$/.test(round)) throw new Error(t("a round is a number, such as 12"));
  return round;
}

/** The dealer takes no time after this. */
const lastTime = Date.UTC(9999, 0);

function startOf(day: string | null, daysLater = 0): string | undefined {
  const start = new Date(`${day ?? ""}T00:00`);
  start.setDate(start.getDate() + daysLater);
  return Number.isNaN(start.getTime())
    ? undefined
    : new Date(Math.min(Math.max(start.getTime(), 0), lastTime)).toISOString();
}

/** Adds about a page of lines to a statement, or starts one. */
export async function extend(query: string, sofar: Statement | undefined, details: boolean): Promise<Statement> {
  const filter = new URLSearchParams(query);
  const typed = filter.get("round")?.trim() ?? "";
  const round = typed && readRound(typed);
  const asOf = sofar?.asOf ?? moneyNow();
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
  const statement = { ...page, asOf, lines: [...(sofar?.lines ?? []), ...page.lines] };
  return page.lines.length === 0 && page.nextPageToken ? extend(query, statement, details) : statement;
}

/** Fetches a statement afresh, with at least as many lines as it had. */
export async function fetchAgain(query: string, old: Statement): Promise<Statement> {
  let fresh = await extend(query, undefined, true);
  while (fresh.nextPageToken && fresh.lines.length < old.lines.length) fresh = await extend(query, fresh, true);
  return fresh;
}

/** Where the player was when they opened a round. */
let left: { owner?: string; language: string; query: string; statement: Statement; scrollY: number } | undefined;

export function leaveAt(query: string, statement: Statement): void {
  left = { owner: account.get()?.id, language: languageTag(), query, statement, scrollY };
}

/** It holds only until they go anywhere else, after which there may be more to show. */
export const placeLeft = () =>
  left?.owner === account.get()?.id && left?.language === languageTag() ? left : undefined;

export function forgetPlace(): void {
  left = undefined;
}

addEventListener("hashchange", () => /^#\/(round|history)/.test(location.hash) || forgetPlace());

const kinds = (): Partial<Record<StatementLine["kind"], string>> => ({
  LINE_KIND_OPENING: t("Opening money"),
  LINE_KIND_DEPOSIT: t("Deposit"),
  LINE_KIND_WITHDRAWAL: t("Withdrawal"),
  LINE_KIND_ADJUSTMENT: t("Correction by the house"),
  LINE_KIND_RESULT: t("Result"),
  LINE_KIND_STAKE: t("Stake put up"),
  LINE_KIND_REFUND: t("Stake given back"),
  LINE_KIND_NOTICE: t("Not played"),
  LINE_KIND_RECONCILED: t("Result of a round lost in an outage"),
});

export const kindOf = (line: StatementLine) => kinds()[line.kind] ?? t("Other");
