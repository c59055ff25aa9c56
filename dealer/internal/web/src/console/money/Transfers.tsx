import { useCallback } from "preact/hooks";
import { listTransfers } from "../api";
import { currencies } from "../currencies";
import { lastWord, when } from "../format";
import { CurrencyChoice, Heading, Signed } from "../kit/controls";
import { Grid, Paged, type Column } from "../kit/Grid";
import { AccountLink } from "../kit/links";
import { refine } from "../route";
import type { Transfer } from "../types";

const gainOf = ({ kind, amountCents }: Transfer) =>
  BigInt(amountCents) * (kind === "TRANSFER_KIND_WITHDRAWAL" ? -1n : 1n);

const columns: Column<Transfer>[] = [
  { title: "Transfer", cell: (transfer) => `${transfer.id}: ${lastWord(transfer.kind)}` },
  { title: "Time", cell: (transfer) => when(transfer.createTime) },
  { title: "Player", cell: (transfer) => <AccountLink id={transfer.accountId} /> },
  { title: "Note", cell: (transfer) => [transfer.reference, transfer.reason].filter(Boolean).join(" · ") },
  { title: "By", cell: (transfer) => transfer.author },
  { title: "Amount", figure: true, cell: (transfer) => <Signed cents={gainOf(transfer)} of={transfer} named /> },
];

/** `ofAll` is for a cashier's account, which is a party to every transfer in its currency. */
export function Transfers({ id, ofAll }: { id: string; ofAll?: boolean }) {
  const load = useCallback(
    async (pageToken: string): Promise<[Transfer[], string]> => {
      const page = await listTransfers(id, { latestFirst: true, pageToken });
      return [page.transfers, page.nextPageToken];
    },
    [id],
  );
  const shown = columns.filter(({ title }) => !!ofAll || title !== "Player");
  return <Paged label="Transfers" load={load} columns={shown} none="There are no transfers yet." live />;
}

export const Adjustments = ({ rows }: { rows: Transfer[] }) => (
  <Grid label="Adjustments" rows={rows} columns={columns.slice(1)} none="No balance was adjusted by hand." />
);

export function TransfersPage({ query }: { query: URLSearchParams }) {
  const all = currencies.get();
  const chosen = all.find(({ code }) => code === query.get("currency")) ?? all[0];
  return (
    <>
      <Heading title="Transfers" />
      <section class="panel">
        <p class="fine">
          Every deposit, withdrawal and adjustment, the latest first. Each is made from the player's account.
        </p>
        {all.length > 1 && (
          <div class="row">
            <CurrencyChoice value={chosen?.code ?? ""} onChange={(currency) => refine({ currency })} />
          </div>
        )}
        <Transfers id={chosen?.cashierAccountId ?? "cashier"} ofAll />
      </section>
    </>
  );
}
