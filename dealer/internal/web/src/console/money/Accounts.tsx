import { useCallback, useState } from "preact/hooks";
import type { Account } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { createAccount, listAccounts } from "../api";
import { namedMoney, ownCurrency } from "../currencies";
import { when } from "../format";
import { ask } from "../kit/Asking";
import { CurrencyChoice, Heading, Section, Select } from "../kit/controls";
import { Paged, type Column } from "../kit/Grid";
import { useDebounced } from "../kit/Job";
import { AccountLink } from "../kit/links";
import { link, refine } from "../route";
import { may } from "../staff";

const kinds: [Account["kind"], string][] = [
  ["ACCOUNT_KIND_PLAYER", "Players"],
  ["ACCOUNT_KIND_BANK", "Tables' banks"],
  ["ACCOUNT_KIND_COMMISSION", "Tables' commission"],
  ["ACCOUNT_KIND_ESCROW", "Tables' escrow"],
  ["ACCOUNT_KIND_WALLET", "Tables' wallet accounts"],
  ["ACCOUNT_KIND_CASHIER", "The cashier"],
];

export function Badges({ account }: { account: Account }) {
  return (
    <>
      {account.suspended && <span class="badge stopped">{account.erased ? "Erased" : "Suspended"}</span>}
      {account.demo && <span class="badge">Demo: play money</span>}
      {account.wallet && <span class="badge">Plays from the wallet</span>}
    </>
  );
}

const columns: Column<Account>[] = [
  {
    title: "Name",
    cell: (account) => (
      <span>
        <AccountLink id={account.id} name={account.name || account.id} /> <Badges account={account} />
      </span>
    ),
  },
  { title: "External id", cell: (account) => account.externalId },
  { title: "Account", cell: (account) => account.id },
  { title: "Opened", cell: (account) => when(account.createTime) },
  {
    title: "In play",
    figure: true,
    cell: (account) => account.inPlayCents !== "0" && namedMoney(account.inPlayCents, account),
  },
  { title: "Balance", figure: true, cell: (account) => namedMoney(account.balanceCents, account) },
];

export function Accounts({ query }: { query: URLSearchParams }) {
  const typed = query.get("search") ?? "";
  const search = useDebounced(typed.trim());
  const kind = kinds.find(([one]) => one === query.get("kind"))?.[0] ?? "ACCOUNT_KIND_PLAYER";
  const load = useCallback(
    async (pageToken: string): Promise<[Account[], string]> => {
      const page = await listAccounts({ search, kind, latestFirst: kind === "ACCOUNT_KIND_PLAYER", pageToken });
      return [page.accounts, page.nextPageToken];
    },
    [search, kind],
  );
  const [opening, setOpening] = useState(false);
  return (
    <>
      <Heading title="Accounts">
        {may("cash") && !opening && (
          <Button class="button primary" onPress={() => setOpening(true)}>
            New account
          </Button>
        )}
      </Heading>
      {opening && <NewAccount />}
      <section class="panel">
        <div class="row">
          <Field label="Find by name or id" value={typed} onChange={(text) => refine({ search: text })} />
          <Select label="Whose" value={kind} choices={kinds} onChange={(one) => refine({ kind: one })} />
        </div>
        {kind === "ACCOUNT_KIND_PLAYER" && <p class="fine">{search ? "By name." : "The newest first."}</p>}
        <Paged label="Accounts" load={load} columns={columns} none="No account matches." />
      </section>
    </>
  );
}

function NewAccount() {
  const [name, setName] = useState("");
  const [externalId, setExternalId] = useState("");
  const [currency, setCurrency] = useState(ownCurrency().currency);
  const open = () =>
    ask({
      title: `Open an account for ${name.trim()}?`,
      words: [
        "It starts with no money and no token.",
        currency && `It is in ${currency}, which can never be changed.`,
        externalId.trim() && `Its external id, ${externalId.trim()}, can never be changed.`,
      ],
      verb: "Open it",
      ifLost: "Look for the name among the accounts before you open another.",
      async act() {
        const { account } = await createAccount({ name, externalId: externalId.trim(), currency });
        location.hash = link(`accounts/${account?.id ?? ""}`);
        return "The account is open. Next, pay in and issue a token.";
      },
    });
  const submit = () => name.trim() && open();
  return (
    <Section title="New account">
      <div class="row">
        <Field label="Name that players see" value={name} onChange={setName} onEnter={submit} />
        <Field label="External id, if any" value={externalId} onChange={setExternalId} onEnter={submit} />
        <CurrencyChoice value={currency} onChange={setCurrency} />
        <Button class="button primary" disabled={!name.trim()} onPress={open}>
          Open the account
        </Button>
      </div>
    </Section>
  );
}
