// The wallet. A real one keeps these maps in its database, and makes each call one transaction.
const opening = 1000_00n;
const lossLimit = 500_00n;

/** @type {Map<string, bigint>} */
const balances = new Map();
/** @type {Map<string, {player: string, cents: bigint, open: boolean}>} The debits, by transaction id. */
const debits = new Map();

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
    if (left < 0n) return refuse("INSUFFICIENT_FUNDS", "Top up your balance to play on");
    return allowed ? pay(player, -cents) : refuse("LOSS_LIMIT", "That would pass your loss limit of 500.00");
  },

  credit({ player, amountCents, debitIds }) {
    const open = debitIds.flatMap((id) => debits.get(id) ?? []).filter((debit) => debit.open);
    for (const debit of open) debit.open = false;
    return pay(player, open.length > 0 ? BigInt(amountCents) : 0n);
  },

  rollback({ player, debitId }) {
    // One that was never seen is noted, so that it is refused if it comes late.
    const debit = debits.get(debitId) ?? { player, cents: 0n, open: false };
    debits.set(debitId, { ...debit, open: false });
    return pay(player, debit.open ? debit.cents : 0n);
  },
};
