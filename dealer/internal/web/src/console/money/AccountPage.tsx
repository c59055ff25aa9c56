import { useCallback } from "preact/hooks";
import type { Account } from "../../api/types";
import { Loading, Notice } from "../../ui/Notice";
import { getAccount, listAccounts, listPostings } from "../api";
import { amountOf, hasSeveralCurrencies, namedMoney } from "../currencies";
import { lastWord, period, when } from "../format";
import { Day, Figures, Heading, Section, Signed } from "../kit/controls";
import { useFresh } from "../kit/fresh";
import { Paged, type Column } from "../kit/Grid";
import { LogLink, RoundLink } from "../kit/links";
import { link, refine } from "../route";
import { may } from "../staff";
import type { Posting } from "../types";
import { Badges } from "./Accounts";
import { Desk } from "./Desk";
import { Standing } from "./Standing";
import { IssueToken, TokenList } from "./Tokens";
import { Transfers } from "./Transfers";
import { Unanswered } from "./Unanswered";

export function AccountPage({ id, query }: { id: string; query: URLSearchParams }) {
  const loaded = useFresh(
    useCallback(() => getAccount(id), [id]),
    true,
  );
  const account = loaded.value?.account;
  if (!account) return <Loading of={loaded} />;
  const isPlayer = account.kind === "ACCOUNT_KIND_PLAYER";
  const serving = isPlayer && may("cash");
  return (
    <>
      <div>
        <Heading title={account.name || id}>
          <Badges account={account} />
          {isPlayer && <LogLink of={{ account: id }} />}
        </Heading>
        <p class="fine">
          {id} · {account.externalId && `external id ${account.externalId} · `}opened {when(account.createTime)}
        </p>
      </div>
      <Notice error={loaded.error} />
      <Figures
        figures={[
          [account.wallet ? "Owed to the wallet" : "Balance", namedMoney(account.balanceCents, account)],
          ...(isPlayer ? [["In play", namedMoney(account.inPlayCents, account)] as [string, string]] : []),
        ]}
      />
      {account.externalId && (hasSeveralCurrencies() || account.demo) && <OtherAccounts account={account} />}
      {serving && <Unanswered accountId={id} />}
      {serving && (
        <div class="halves">
          {!account.wallet && !account.demo && <Desk account={account} />}
          {!account.erased && <Standing account={account} />}
        </div>
      )}
      {serving && !account.erased && (
        <Section title="Tokens">
          <IssueToken account={account} />
          <TokenList accountId={id} />
        </Section>
      )}
      {(isPlayer ? !account.wallet && !account.demo : account.kind === "ACCOUNT_KIND_CASHIER") && (
        <Section title="Transfers">
          <Transfers id={id} ofAll={!isPlayer} />
        </Section>
      )}
      <Postings account={account} day={query.get("day") ?? ""} />
    </>
  );
}

/** The same person's accounts in the other currencies. */
function OtherAccounts({ account: { id, externalId } }: { account: Account }) {
  const person = useFresh(
    useCallback(() => listAccounts({ externalId }), [externalId]),
    true,
  );
  const others = person.value?.accounts.filter((account) => account.id !== id) ?? [];
  if (others.length === 0) return <Notice error={person.error} />;
  return (
    <div class="row" role="group" aria-label="Their other accounts">
      <span class="fine">Their other accounts:</span>
      {others.map((other) => (
        <a key={other.id} class="button small" href={link(`accounts/${other.id}`)}>
          {other.wallet ? other.currency : amountOf(other.balanceCents, other)}
        </a>
      ))}
    </div>
  );
}

const kinds: Partial<Record<Posting["kind"], string>> = {
  POSTING_KIND_UNSPECIFIED: "",
  POSTING_KIND_REMAINDER: "Part of the stake back",
};

function kindOf({ kind, returnReason }: Posting): string {
  if (kind === "POSTING_KIND_STAKE" && returnReason) return "Stake, returned";
  return kinds[kind] ?? lastWord(kind);
}

/** A stake that came back was in no deal, though its round's number may have been dealt later. So it leads to no round. */
function Returned({ posting: { tableId, returnReason, returnAuthor } }: { posting: Posting }) {
  const [table = ""] = tableId.split(".");
  return (
    <span>
      {tableId}: returned because {returnReason}
      {returnAuthor && (
        <small class="fine">
          By <bdi>{returnAuthor}</bdi>. {may("audit") && <a href={link("log", { table })}>The table's log</a>}
        </small>
      )}
    </span>
  );
}

function originOf(posting: Posting) {
  const { tableId, round, transferId, walletTransactionId, returnReason } = posting;
  if (returnReason) return <Returned posting={posting} />;
  if (tableId) return <RoundLink table={tableId} round={round} />;
  return walletTransactionId ? `Wallet transaction ${walletTransactionId}` : `Transfer ${transferId}`;
}

const columns: Column<Posting>[] = [
  { title: "Time", cell: (posting) => when(posting.time) },
  { title: "What", cell: kindOf },
  { title: "From", cell: originOf },
  { title: "Amount", figure: true, cell: (posting) => <Signed cents={posting.cents} of={posting} /> },
];

function Postings({ account: { id }, day }: { account: Account; day: string }) {
  const load = useCallback(
    async (pageToken: string): Promise<[Posting[], string]> => {
      const page = await listPostings(id, { ...(day && period(day, day)), latestFirst: true, pageToken });
      return [page.postings, page.nextPageToken];
    },
    [id, day],
  );
  return (
    <Section title="Every movement">
      <div class="row">
        <Day label="Only this day" value={day} onChange={(one) => refine({ day: one })} />
      </div>
      <Paged label="Postings" load={load} columns={columns} none="No money moved." />
    </Section>
  );
}
