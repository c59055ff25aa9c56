// The wallet. A real one keeps these maps in its database, and makes each call one transaction.
const opening = 1000_00n;
const lossLimit = 500_00n;

/** @type {Map<string, bigint>} */
const balances = new Map();
/** @type {Map<string, {player: string, cents: bigint, open: boolean}>} The debits, by transaction id. */
const debits = new Map();

/** @type {string[][]} A row for each call that has moved money or closed a debit. */
const booked = [];

/** @type {(transactionId: string, kind: string, player: string, cents: bigint, debitId?: string) => void} */
function book(transactionId, kind, player, cents, debitId = "") {
  booked.push([transactionId, kind, player, `${cents / 100n}.${String(cents % 100n).padStart(2, "0")}`, debitId]);
}

/** The statement that `paigow reconcile` reads. */
export function statement() {
  const rows = booked.map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(","));
  return ["transaction_id,kind,player,amount,debit_id", ...rows, ""].join("\n");
}

/** @param {string} player */
export const balanceOf = (player) => balances.get(player) ?? opening;

/**
 * @typedef {{player: string, transactionId: string, amountCents: string, debitIds: string[], debitId: string}} Call
 * @typedef {{status: number, body: object}} Answer
 */

/** @type {(player: string, gain?: bigint) => Answer} */
function pay(player, gain = 0n) {
  balances.set(player, balanceOf(player) + gain);
  return { status: 200, body: { balanceCents: String(balanceOf(player)) } };
}

/** @type {(reason: string, message: string) => Answer} */
const refuse = (reason, message) => ({ status: 402, body: { reason, message } });

/** Every call can come more than once, and must move money only the first time. @type {Record<string, (call: Call) => Answer>} */
export const calls = {
  balance: ({ player }) => pay(player),

  debit({ player, transactionId, amountCents }) {
    const known = debits.get(transactionId);
    if (known) return known.cents > 0n ? pay(player) : refuse("CLOSED", "That stake was called off");

    const cents = BigInt(amountCents);
    const left = balanceOf(player) - cents;
    const allowed = left >= opening - lossLimit;
    // A refusal is kept too, so that the same debit cannot succeed later.
    debits.set(transactionId, { player, cents: allowed ? cents : 0n, open: allowed });
    if (allowed) book(transactionId, "debit", player, cents);
    if (left < 0n) return refuse("INSUFFICIENT_FUNDS", "Top up your balance to play on");
    return allowed ? pay(player, -cents) : refuse("LOSS_LIMIT", "That would pass your loss limit of 500.00");
  },

  credit({ player, transactionId, amountCents, debitIds }) {
    const open = debitIds.flatMap((id) => debits.get(id) ?? []).filter((debit) => debit.open);
    for (const debit of open) debit.open = false;
    if (open.length > 0) book(transactionId, "credit", player, BigInt(amountCents), debitIds[0]);
    return pay(player, open.length > 0 ? BigInt(amountCents) : 0n);
  },

  rollback({ player, transactionId, debitId }) {
    // One that was never seen is noted, so that it is refused if it comes late.
    const debit = debits.get(debitId) ?? { player, cents: 0n, open: false };
    debits.set(debitId, { ...debit, open: false });
    if (debit.open) book(transactionId, "rollback", player, debit.cents, debitId);
    return pay(player, debit.open ? debit.cents : 0n);
  },
};
