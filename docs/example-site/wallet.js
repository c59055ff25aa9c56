// The wallet. A real one keeps these maps in its database, and makes each call one transaction.

/** What each player starts with, and may lose. Amounts are hundredths in every currency, yen too. */
const currencies = new Map([
  ["USD", { opening: 1000_00n, lossLimit: 500_00n }],
  ["JPY", { opening: 100_000_00n, lossLimit: 50_000_00n }],
]);

/**
 * @typedef {{player: string, currency: string, transactionId: string, amountCents: string, debitIds: string[], debitId: string}} Call
 * @typedef {{status: number, body: object}} Answer
 */

/** @type {Map<string, bigint>} What each player has gained, by currency and player. */
const gains = new Map();
/** @type {Map<string, {cents: bigint, open: boolean}>} The debits, by transaction id. */
const debits = new Map();
/** @type {string[][]} A row for each call that has moved money or closed a debit. */
const booked = [];

/** @type {(call: Call, kind: string, cents: bigint, debitId?: string) => void} */
function book({ transactionId, player, currency }, kind, cents, debitId = "") {
  booked.push([transactionId, kind, player, currency, `${cents / 100n}.${String(cents % 100n).padStart(2, "0")}`, debitId]);
}

/** The statement that `paigow reconcile` reads. */
export function statement() {
  const rows = booked.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(","));
  return ["transaction_id,kind,player,currency,amount,debit_id", ...rows, ""].join("\n");
}

/** @type {(player: string, currency: string) => bigint} */
const gainOf = (player, currency) => gains.get(`${currency} ${player}`) ?? 0n;

/** @type {(player: string, currency: string) => bigint} */
const balanceOf = (player, currency) => (currencies.get(currency)?.opening ?? 0n) + gainOf(player, currency);

/** @param {string} player */
export const balancesOf = (player) => [...currencies.keys()].map((currency) => ({ currency, cents: String(balanceOf(player, currency)) }));

/** @type {(call: Call, gain?: bigint) => Answer} */
function pay({ player, currency }, gain = 0n) {
  gains.set(`${currency} ${player}`, gainOf(player, currency) + gain);
  return { status: 200, body: { balanceCents: String(balanceOf(player, currency)) } };
}

/** @type {(reason: string, message: string) => Answer} */
const refuse = (reason, message) => ({ status: 402, body: { reason, message } });

/** Every call can come more than once, and must move money only the first time. @type {Record<string, (call: Call) => Answer>} */
export const calls = {
  balance: (call) => pay(call),

  debit(call) {
    const { player, currency, transactionId } = call;
    const known = debits.get(transactionId);
    if (known) return known.cents > 0n ? pay(call) : refuse("CLOSED", "That stake was called off");

    const cents = BigInt(call.amountCents);
    const lossLimit = currencies.get(currency)?.lossLimit ?? 0n;
    const allowed = cents - gainOf(player, currency) <= lossLimit;
    // A refusal is kept too, so that the same debit cannot succeed later.
    debits.set(transactionId, { cents: allowed ? cents : 0n, open: allowed });
    if (allowed) book(call, "debit", cents);
    if (cents > balanceOf(player, currency)) return refuse("INSUFFICIENT_FUNDS", "Top up your balance to play on");
    return allowed ? pay(call, -cents) : refuse("LOSS_LIMIT", `That would pass your loss limit of ${lossLimit / 100n} ${currency}`);
  },

  credit(call) {
    const open = call.debitIds.flatMap((id) => debits.get(id) ?? []).filter((debit) => debit.open);
    for (const debit of open) debit.open = false;
    if (open.length > 0) book(call, "credit", BigInt(call.amountCents), call.debitIds[0]);
    return pay(call, open.length > 0 ? BigInt(call.amountCents) : 0n);
  },

  rollback(call) {
    // One that was never seen is noted, so that it is refused if it comes late.
    const debit = debits.get(call.debitId) ?? { cents: 0n, open: false };
    debits.set(call.debitId, { ...debit, open: false });
    if (debit.open) book(call, "rollback", debit.cents, call.debitId);
    return pay(call, debit.open ? debit.cents : 0n);
  },
};
