import { useState } from "preact/hooks";
import type { Account } from "../../api/types";
import { useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { getAccount, listAccounts, updateAccount } from "../api";
import { amountOf, hasSeveralCurrencies } from "../currencies";
import { ask } from "../kit/Asking";
import { Section } from "../kit/controls";
import { carryOut, newOrder, unanswered } from "./orders";

function askToRename({ id, name: old }: Account, name: string): void {
  ask({
    title: `Rename ${old}?`,
    words: [`Other players will see ${name} from the next time that they sit down.`],
    verb: "Change the name",
    act: async () => `The name is now ${(await updateAccount(id, { name })).account?.name ?? ""}.`,
  });
}

function askToSuspend({ id, name, suspended }: Account): void {
  const [verb, words, done] = suspended
    ? ["Reinstate", "They may sit and stake again.", "reinstated"]
    : [
        "Suspend",
        "They lose their seats, and may neither sit nor stake. A match that has been dealt is finished, and other stakes are returned.",
        "suspended",
      ];
  ask({
    title: `${verb} ${name}?`,
    words: [words, hasSeveralCurrencies() && "This covers their accounts in every currency."],
    verb: `${verb} the account`,
    act: () => updateAccount(id, { suspended: !suspended }).then(() => `${name} is ${done}.`),
  });
}

/** What the ending will withdraw from each of the person's accounts. */
async function payouts(account: Account) {
  const { id, externalId } = account;
  const person = externalId
    ? (await listAccounts({ externalId })).accounts
    : [(await getAccount(id)).account ?? account];
  return person
    .filter(({ wallet }) => !wallet)
    .map((one) => (
      <p key={one.id}>
        Their whole balance is then withdrawn. It is {amountOf(one.balanceCents, one)} now, with{" "}
        {amountOf(one.inPlayCents, one)} in play.
      </p>
    ));
}

function askToEndSession(account: Account): void {
  const { id, name, demo, wallet, externalId } = account;
  const order = newOrder(id, "End the session");
  ask({
    title: `End the session of ${name}?`,
    words: [
      "Their tokens are revoked, and the dealer finishes any hands for them.",
      demo
        ? "This ends only their demos, and pays nothing out."
        : externalId && "This covers all their accounts and demos.",
    ],
    preview: demo ? undefined : () => payouts(account),
    verb: demo || wallet ? "End it" : "End it and pay out",
    act: () => carryOut(order),
  });
}

/** A player's name, and whether they may play. */
export function Standing({ account }: { account: Account }) {
  const [name, setName] = useState(account.name);
  const isUnsettled = !!useStore(unanswered)[account.id];
  const isRenamed = ![account.name, ""].includes(name.trim());
  const rename = () => isRenamed && askToRename(account, name.trim());
  return (
    <Section title="The player">
      <div class="row">
        <Field label="Name" value={name} onChange={setName} onEnter={rename} />
        <Button disabled={!isRenamed} onPress={rename}>
          Rename
        </Button>
      </div>
      <div class="row">
        <Button onPress={() => askToSuspend(account)}>{account.suspended ? "Reinstate" : "Suspend"}</Button>
        <Button disabled={isUnsettled} onPress={() => askToEndSession(account)}>
          End the session
        </Button>
      </div>
    </Section>
  );
}
