import { Button } from "../../ui/Button";
import { listOwed, retryOwed } from "../api";
import { namedMoney } from "../currencies";
import { tally, when } from "../format";
import { ask } from "../kit/Asking";
import { Heading } from "../kit/controls";
import { Paged, type Column } from "../kit/Grid";
import { AccountLink, RoundLink } from "../kit/links";
import { may, staff } from "../staff";
import type { Debit } from "../types";

const isCredit = ({ state }: Debit) => state === "DEBIT_STATE_CREDIT_OWED" || state === "DEBIT_STATE_CREDITED";
const isInDoubt = ({ state }: Debit) => state === "DEBIT_STATE_IN_DOUBT";

function what(debit: Debit): string {
  if (isInDoubt(debit)) return `In doubt: ${debit.id}`;
  return `${isCredit(debit) ? "Credit" : "Rollback"} of ${debit.id}`;
}

function trouble(debit: Debit): string {
  if (isInDoubt(debit)) return "Open in the backup. Nothing is sent until paigow reconcile has the wallet's statement.";
  return debit.failures > 0 ? `${tally(debit.failures, "failure")}: ${debit.lastError}` : "";
}

/** A stake that comes back whole may have been in no deal, so it leads to no round. The account's rows say what became of it. */
function stakeOf(debit: Debit) {
  if (debit.round === "0") return "Lost in a restore";
  if (!isCredit(debit) || debit.creditCents === debit.amountCents) return `${debit.tableId}, round ${debit.round}`;
  return <RoundLink table={debit.tableId} round={debit.round} />;
}

const whatColumns: Column<Debit>[] = [
  { title: "Player", cell: (debit) => <AccountLink id={debit.accountId} name={debit.externalId} /> },
  {
    title: "Stake",
    cell: stakeOf,
  },
  { title: "Owed", cell: what },
];

const amountColumn: Column<Debit> = {
  title: "Amount",
  figure: true,
  cell: (debit) => namedMoney(isCredit(debit) ? debit.creditCents : debit.amountCents, debit),
};

const owedColumns: Column<Debit>[] = [
  ...whatColumns,
  { title: "Since", cell: (debit) => debit.owedTime && when(debit.owedTime) },
  { title: "Trouble", cell: trouble },
  { title: "Next try", cell: (debit) => debit.retryTime && when(debit.retryTime) },
  amountColumn,
];

const settledColumns: Column<Debit>[] = [
  ...whatColumns,
  { title: "When", cell: ({ handSettlement }) => handSettlement?.time && when(handSettlement.time) },
  { title: "By", cell: ({ handSettlement }) => handSettlement?.author },
  { title: "Reason", cell: ({ handSettlement }) => handSettlement?.reason },
  { title: "Trouble", cell: ({ handSettlement }) => handSettlement?.takenTime && "The wallet took it too" },
  amountColumn,
];

async function load(pageToken: string, settled: boolean): Promise<[Debit[], string]> {
  const page = await listOwed(pageToken, settled);
  return [page.debits, page.nextPageToken];
}

const loadOwed = (pageToken: string) => load(pageToken, false);
const loadSettled = (pageToken: string) => load(pageToken, true);

function askToRetry(): void {
  ask({
    title: "Send all that is owed?",
    words: [
      "Every credit and rollback goes to the wallet now, without waiting for its next try. Each keeps its transaction id, by which the wallet books it only once.",
    ],
    verb: "Send them",
    act: async () =>
      `The dealer is sending ${tally((await retryOwed()).count, "call")}. Each leaves the list when the wallet takes it.`,
  });
}

export function Owed() {
  const hasWallet = staff.get()?.wallet;
  return (
    <>
      <Heading title="Owed to the wallet">
        {may("cash") && hasWallet && (
          <Button class="button primary" onPress={askToRetry}>
            Retry now
          </Button>
        )}
      </Heading>
      <section class="panel">
        <p class="fine">
          {hasWallet
            ? "What your site's wallet has not yet taken, the oldest first. The dealer keeps trying by itself."
            : "This dealer has no wallet to call: players' money is in their accounts here."}
        </p>
        <Paged label="Owed" load={loadOwed} columns={owedColumns} none="Nothing is owed." live />
      </section>
      <section class="panel">
        <h2>Settled by hand</h2>
        <Paged
          label="Settled by hand"
          load={loadSettled}
          columns={settledColumns}
          none="Nothing has been settled by hand."
          live
        />
      </section>
    </>
  );
}
