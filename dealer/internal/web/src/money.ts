// Amounts are whole cents. JSON carries them as strings, and no float touches them here.

import { languageTag, t } from "./language/say";

export type Cents = bigint | string;

let unit = 1n;

/** Sets the currency's smallest amount, which the dealer gives: 100 for yen, and 1 for dollars. */
export function setUnit(cents: Cents): void {
  unit = BigInt(cents);
}

export const hasDecimals = () => unit < 100n;

/** 123456 is "1,234.56". */
export function hundredths(number: bigint): string {
  if (number < 0n) return `−${hundredths(-number)}`;
  const point = (0.5).toLocaleString(languageTag()).charAt(1);
  return (number / 100n).toLocaleString(languageTag()) + point + String(number % 100n).padStart(2, "0");
}

/** In a currency with no decimals it shows none, unless the amount has them, as an old balance may. */
export const money = (amount: Cents) => (hasDecimals() ? hundredths(BigInt(amount)) : shortMoney(amount));

/** As a program or a spreadsheet reads it: "-1234.56". */
export const plainMoney = (amount: Cents) =>
  money(amount)
    .replace("−", "-")
    .replace(/[^\d-](?=\d{3})/g, "")
    .replace(",", ".");

/** Leaves ".00" out, where room is short. */
export const shortMoney = (amount: Cents) => hundredths(BigInt(amount)).replace(/[.,]00$/, "");

export const signedMoney = (amount: Cents) => (BigInt(amount) > 0n ? "+" : "") + money(amount);

/** The class that colours an amount won or lost. */
export const toneOf = (amount: Cents): "gain" | "loss" | "level" =>
  BigInt(amount) > 0n ? "gain" : BigInt(amount) < 0n ? "loss" : "level";

export const sum = (amounts: Cents[]) => amounts.reduce<bigint>((total, amount) => total + BigInt(amount), 0n);

const withPoint = /^((?=\.\d)|\d{1,12}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:\.(\d{0,2}))?$/;
const withComma = /^(\d{0,12}|[1-9]\d{0,2}(?:\.\d{3}){1,3}),(\d{1,2})$/;

/** A Chinese keyboard may type "２５。５". */
export const halfWidth = (text: string) =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replaceAll("。", ".")
    .trim();

/** Reads "25", "25.5", ".50", "1,000.00", "25,50" or "1.000,00". Cents never have three digits, so none of those is ambiguous. */
export function parseMoney(text: string): bigint | undefined {
  const [, whole, fraction = ""] = withPoint.exec(halfWidth(text)) ?? withComma.exec(halfWidth(text)) ?? [];
  return whole === undefined ? undefined : BigInt(whole.replace(/\D/g, "") + fraction.padEnd(2, "0"));
}

/** Reads an amount for a request, or throws words that the player can act on. */
export function requireMoney(what: string, text: string): string {
  const cents = parseMoney(text);
  if (cents === undefined && hasDecimals())
    throw new Error(t("type {what} as an amount, such as 25 or 25.50", { what }));
  if (cents === undefined) throw new Error(t("type {what} as an amount, such as 500 or 1,000", { what }));
  // Where there are no decimals, "1,00" is more likely a slip for 1,000 than a way to write 1.
  if (!hasDecimals() && (cents % unit !== 0n || withComma.test(halfWidth(text))))
    throw new Error(t("this currency has no decimals, so type {what} as a whole amount", { what }));
  return String(cents);
}
