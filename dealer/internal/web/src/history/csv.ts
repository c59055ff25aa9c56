import { languageTag, t } from "../language/say";
import { plainMoney } from "../money";
import { extend, kindOf } from "./statement";

const twoDigits = (n: number) => String(n).padStart(2, "0");

/** A time by the player's own clock, so that its day is the one that the page shows: "2026-03-01T07:30:00+08:00". */
function localTime(time: string): string {
  const at = new Date(time);
  const ahead = -at.getTimezoneOffset();
  const local = new Date(at.getTime() + ahead * 60_000).toISOString().slice(0, 19);
  const offset = `${twoDigits(Math.floor(Math.abs(ahead) / 60))}:${twoDigits(Math.abs(ahead) % 60)}`;
  return `${local}${ahead < 0 ? "-" : "+"}${offset}`;
}

/** Every line of a filter, oldest first. No cell needs quotes or can be a formula, since ids are letters, digits, hyphens and dots. */
export async function asCsv(query: string): Promise<string> {
  let statement = await extend(query, undefined, false);
  while (statement.nextPageToken) statement = await extend(query, statement, false);
  const { lines, wallet } = statement;
  const headings = [t("time"), t("kind"), t("game"), t("table"), t("round"), t("amount"), t("balance")];
  const rows = lines.map((line) => [
    localTime(line.time),
    kindOf(line),
    line.game,
    line.tableId,
    line.tableId && line.round,
    plainMoney(line.cents),
    wallet ? "" : plainMoney(line.balanceCents),
  ]);
  // Without the byte-order mark, Excel reads a file in the system's old encoding.
  const mark = languageTag() === "en" ? "" : "\ufeff";
  return mark + [headings, ...rows.reverse()].map((row) => `${row.join(",")}\r\n`).join("");
}
