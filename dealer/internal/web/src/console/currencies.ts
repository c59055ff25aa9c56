// The store's currencies, and amounts in each. The console shows several at once, so it has no unit of its own.
import { hundredths, parseMoney, shortMoney, type Cents } from "../money";
import { store } from "../state/store";
import type { Currency } from "./types";

/** The store's own is first. One of play money has none. */
export const currencies = store<Currency[]>([]);

export const hasSeveralCurrencies = () => currencies.get().length > 1;

/** Whatever says which currency its amounts are in, such as an account, a table or a transfer. */
export interface Priced {
  currency: string;
  unitCents?: string;
}

export const ownCurrency = (): Priced => ({ currency: currencies.get()[0]?.code ?? "" });

export function hasDecimals({ currency, unitCents }: Priced): boolean {
  return BigInt(unitCents ?? currencies.get().find(({ code }) => code === currency)?.unitCents ?? 1) < 100n;
}

/** In a currency with no decimals it shows none, unless the amount has them, as an old balance may. */
export const money = (cents: Cents, of: Priced) => (hasDecimals(of) ? hundredths(BigInt(cents)) : shortMoney(cents));

/** As the dealer reads an option: "1234.56". */
export const plainMoney = (cents: Cents, of: Priced) => money(cents, of).replaceAll(",", "");

/** An amount with its currency, for a sentence. */
export const amountOf = (cents: Cents, of: Priced) => `${money(cents, of)} ${of.currency}`.trim();

/** An amount among others that may be in another currency. It names its own if the store has several. */
export const namedMoney = (cents: Cents, of: Priced) => (hasSeveralCurrencies() ? amountOf : money)(cents, of);

/** Reads an amount for a request, or throws words that say what to mend. */
export function requireMoney(what: string, text: string, of: Priced): string {
  const cents = parseMoney(text);
  if (cents === undefined)
    throw new Error(`type ${what} as an amount, such as ${hasDecimals(of) ? "25 or 25.50" : "500 or 1,000"}`);
  // Where there are no decimals, "1,00" is more likely a slip for 1,000 than a way to write 1.
  if (!hasDecimals(of) && (cents % 100n !== 0n || /,\d{1,2}$/.test(text.trim())))
    throw new Error(`this currency has no decimals, so type ${what} as a whole amount`);
  return String(cents);
}
