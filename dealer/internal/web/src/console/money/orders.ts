// Orders that move a player's money. Each is written down before it is sent, and kept until the dealer has answered it.
import { randomId, Refusal } from "../../api/http";
import type { Sent } from "../../api/types";
import { store, stored } from "../../state/store";
import { createTransfer, endSession } from "../api";
import { amountOf, hasSeveralCurrencies } from "../currencies";
import { when } from "../format";
import type { operator as pb } from "../types";

export interface Order {
  accountId: string;
  requestId: string;
  /** What it does, such as "Pay in 25.00". */
  words: string;
  time: string;
  /** An order with no transfer ends the player's session. */
  transfer?: pb.CreateTransferRequestJson;
}

/** By account. They outlive a reload, which is what people try when no answer comes. */
export const unanswered = stored<Record<string, Order | undefined>>("unanswered", {});
export const sending = store(false);

export const forget = ({ accountId }: Order) => unanswered.set({ ...unanswered.get(), [accountId]: undefined });

/** Whether the same amount is a retry or a new order is never guessed: the earlier one is settled first. */
export function newOrder(accountId: string, words: string, transfer?: Order["transfer"]): Order {
  if (unanswered.get()[accountId]) throw new Error("first settle the order that had no answer, above");
  return { accountId, words, transfer, requestId: randomId(), time: new Date().toISOString() };
}

/** These refuse the order itself. Any other may have come after a try that was carried out. */
const finalReasons = ["INVALID_ARGUMENT", "INSUFFICIENT_FUNDS", "NOT_FOUND", "ACCOUNT_SUSPENDED"];

/** Carries an order out, once however often it is sent, and says what came of it. */
export async function carryOut(order: Order): Promise<string> {
  sending.set(true);
  unanswered.set({ ...unanswered.get(), [order.accountId]: order });
  try {
    const outcome = await (order.transfer ? move(order) : end(order));
    forget(order);
    return outcome;
  } catch (error) {
    if (error instanceof Refusal && finalReasons.includes(error.reason)) forget(order);
    throw error;
  } finally {
    sending.set(false);
  }
}

const made = ({ id, createTime }: { id: string; createTime: string }) =>
  `Transfer ${id} was made at ${when(createTime)}`;

async function move({ accountId, requestId, transfer: request }: Order): Promise<string> {
  const { transfer, account } = await createTransfer(accountId, { ...request, requestId });
  if (!transfer || !account) throw new Error("the answer names no transfer");
  return `${made(transfer)}. The balance is ${amountOf(account.balanceCents, account)}.`;
}

/** What the cashier must know of one account's ending, if anything. */
function outcomeOf({ done, calledOff, transfer, account }: Sent<pb.EndSessionResponseJson>): string {
  const within = hasSeveralCurrencies() ? ` in ${account?.currency ?? ""}` : "";
  if (account?.demo) return done || calledOff ? "" : "The dealer is finishing their demo's match.";
  if (calledOff) return `They were let in again first, so their money${within} is still in the account.`;
  if (!done)
    return `The dealer is finishing their match${within}, and will then withdraw the balance. Pay nothing until that transfer is listed.`;
  return transfer ? `${made(transfer)}: pay out ${amountOf(transfer.amountCents, transfer)}.` : "";
}

async function end({ accountId, requestId }: Order): Promise<string> {
  const ended = await endSession(accountId, { requestId, allCurrencies: true });
  return [ended, ...ended.others].map(outcomeOf).join(" ").trim() || "The session is over, with nothing to pay out.";
}
