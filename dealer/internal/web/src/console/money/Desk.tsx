import { useState } from "preact/hooks";
import type { Account } from "../../api/types";
import { useAction } from "../../state/async";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { Notice } from "../../ui/Notice";
import { amountOf, money, namedMoney, requireMoney } from "../currencies";
import { ask } from "../kit/Asking";
import { Section, Select } from "../kit/controls";
import { may } from "../staff";
import { carryOut, newOrder, unanswered } from "./orders";

// An adjustment's direction is chosen in words, since a minus sign is easy to miss.
const moves = [
  { label: "Deposit", kind: "TRANSFER_KIND_DEPOSIT", verb: "Pay in", gain: 1n },
  { label: "Withdrawal", kind: "TRANSFER_KIND_WITHDRAWAL", verb: "Pay out", gain: -1n },
  { label: "Adjustment: add", kind: "TRANSFER_KIND_ADJUSTMENT", verb: "Add", gain: 1n },
  { label: "Adjustment: take away", kind: "TRANSFER_KIND_ADJUSTMENT", verb: "Take away", gain: -1n },
] as const;

const blank = { amount: "", reference: "", reason: "" };

/** The cashier's desk, for one account. */
export function Desk({ account }: { account: Account }) {
  const [move, setMove] = useState<(typeof moves)[number]>(moves[0]);
  const [form, setForm] = useState(blank);
  const action = useAction();
  const isAdjustment = move.kind === "TRANSFER_KIND_ADJUSTMENT";

  function review() {
    const cents = BigInt(requireMoney("the money to move", form.amount, account));
    const [reference, reason] = [form.reference.trim(), isAdjustment ? form.reason.trim() : ""];
    const order = newOrder(account.id, `${move.verb} ${amountOf(cents, account)}`, {
      kind: move.kind,
      amountCents: String(isAdjustment ? move.gain * cents : cents),
      reference,
      reason,
    });
    const after = BigInt(account.balanceCents) + move.gain * cents;
    if (cents === 0n) throw new Error(`a transfer of ${money(0n, account)} moves nothing`);
    if (isAdjustment && !reason) throw new Error("an adjustment needs a reason");
    if (after < 0n) throw new Error(`that is more than the balance, ${money(account.balanceCents, account)}`);
    ask({
      title: `${order.words}?`,
      words: [
        `For ${account.name} (${account.externalId || account.id}).`,
        `The balance goes from ${money(account.balanceCents, account)} to ${money(after, account)}.`,
        reference && `Reference: ${reference}`,
        reason && `Reason: ${reason}`,
        "It is recorded under your token, and only another transfer can undo it.",
      ],
      verb: `${move.verb} ${namedMoney(cents, account)}`,
      async act() {
        try {
          const outcome = await carryOut(order);
          setForm(blank);
          return outcome;
        } catch (error) {
          // What may have been done is not left in the form, to be entered a second time.
          if (unanswered.get()[account.id]) setForm(blank);
          throw error;
        }
      },
    });
  }

  const submit = () => action.run(() => Promise.resolve().then(review));
  const bound = (key: keyof typeof blank) => ({
    value: form[key],
    onChange: (value: string) => setForm({ ...form, [key]: value }),
    onEnter: submit,
  });
  return (
    <Section title="Move money">
      <div class="row">
        <Select
          label="Kind"
          value={move.label}
          choices={moves.slice(0, may("operate") ? undefined : 2).map(({ label }) => [label, label])}
          onChange={(chosen) => setMove(moves.find(({ label }) => label === chosen) ?? moves[0])}
        />
        <Field label="Amount" amount {...bound("amount")} />
      </div>
      <Field label="Reference, if any" {...bound("reference")} />
      {isAdjustment && <Field label="Reason" {...bound("reason")} />}
      <Notice error={action.error} />
      <Button class="button primary" onPress={submit}>
        Review the transfer
      </Button>
    </Section>
  );
}
