// Amounts are whole cents. JSON carries them as strings, and no float touches them here.

export type Cents = bigint | string;

/** 123456 is "1,234.56". */
export function money(amount: Cents): string {
  const cents = BigInt(amount);
  if (cents < 0n) return `−${money(-cents)}`;
  return `${(cents / 100n).toLocaleString("en-US")}.${String(cents % 100n).padStart(2, "0")}`;
}

/** Leaves ".00" out, where room is short. */
export const shortMoney = (amount: Cents) => money(amount).replace(/\.00$/, "");

export const signedMoney = (amount: Cents) => (BigInt(amount) > 0n ? "+" : "") + money(amount);

/** The class that colours an amount won or lost. */
export const toneOf = (amount: Cents): "gain" | "loss" | "level" =>
  BigInt(amount) > 0n ? "gain" : BigInt(amount) < 0n ? "loss" : "level";

export const sum = (amounts: Cents[]) => amounts.reduce<bigint>((total, amount) => total + BigInt(amount), 0n);

const withPoint = /^(\d{1,12}|[1-9]\d{0,2}(?:,\d{3}){1,3})(?:\.(\d{0,2}))?$/;
const withComma = /^(\d{1,12}|[1-9]\d{0,2}(?:\.\d{3}){1,3}),(\d{1,2})$/;

/** Reads "25", "25.5", "1,000.00", "25,50" or "1.000,00". Cents never have three digits, so none of those is ambiguous. */
export function parseMoney(text: string): bigint | undefined {
  const [, whole, fraction = ""] = withPoint.exec(text.trim()) ?? withComma.exec(text.trim()) ?? [];
  return whole ? BigInt(whole.replace(/\D/g, "") + fraction.padEnd(2, "0")) : undefined;
}

/** Reads an amount for a request, or throws words that the player can act on. */
export function requireMoney(what: string, text: string): string {
  const cents = parseMoney(text);
  if (cents === undefined) throw new Error(`type ${what} as an amount, such as 25 or 25.50`);
  return String(cents);
}
