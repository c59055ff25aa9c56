// Times, shares and counts in words. Days and times are in the browser's zone.
import { capitalized } from "../words";

const two = (n: number) => String(n).padStart(2, "0");

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const dayOf = (date: Date) => `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;

export const clock = (time: string) => new Date(time).toLocaleTimeString("en-GB");

export const when = (time: string) => `${dayOf(new Date(time))} ${clock(time)}`;

export function midnight(day: string, daysLater = 0): Date {
  const start = new Date(`${day}T00:00`);
  if (Number.isNaN(start.getTime())) throw new Error("choose a day");
  start.setDate(start.getDate() + daysLater);
  return start;
}

/** From the start of one day to the end of another. */
export const period = (from: string, to: string) => ({
  fromTime: midnight(from).toISOString(),
  toTime: midnight(to, 1).toISOString(),
});

export const percent = (share: number, digits = 3) => `${(100 * share).toFixed(digits)}%`.replace("-", "−");

export const tally = (n: string | number, noun: string, plural = `${noun}s`) =>
  `${BigInt(n).toLocaleString("en-US")} ${String(n) === "1" ? noun : plural}`;

/** "TRANSFER_KIND_DEPOSIT" is "Deposit". */
export const lastWord = (name: string) => capitalized(name.slice(name.lastIndexOf("_") + 1).toLowerCase());
