import { useCallback, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { listChanges } from "../api";
import { when } from "../format";
import { Heading } from "../kit/controls";
import { Paged, type Column } from "../kit/Grid";
import { AccountLink } from "../kit/links";
import { link, refine } from "../route";
import type { Change } from "../types";

const actions: Record<string, string> = {
  "account.change": "Changed an account",
  "account.erase": "Erased a player",
  "account.open": "Opened an account",
  "config.change": "Changed the settings",
  "key.replace": "Replaced the signing key",
  "launch.create": "Launched a player",
  "log.begin": "Began the log",
  "log.cut-short": "Found that the store had gone back",
  "round.link": "Made a link to a player's round",
  "seat.leave": "Left a seat",
  "seat.take": "Took a seat",
  "session.end": "Ended a session",
  "store.restore": "Restored a backup",
  "table.change": "Changed a table",
  "table.open": "Opened a table",
  "table.unseat": "Unseated a player",
  "token.issue": "Issued a token",
  "token.revoke": "Revoked a token",
  "transfer.make": "Made a transfer",
  "wallet.doubt": "Put a stake in doubt",
  "wallet.paid-twice": "Found a stake paid twice",
  "wallet.rollback": "Rolled a stake back",
  "wallet.reconcile": "Reconciled a stake",
  "wallet.settle": "Settled a stake by hand",
  "way.configure": "Gave a way",
  "way.install": "Installed a way",
};

function Subject({ subject, tableId, accountId, way }: Change) {
  return (
    <ul class="values">
      {![tableId, accountId, way].includes(subject) && <li>{subject}</li>}
      {tableId && (
        <li>
          <a href={link(`floor/${tableId}`)}>Table {tableId}</a>
        </li>
      )}
      {accountId && (
        <li>
          <AccountLink id={accountId} />
        </li>
      )}
      {way && (
        <li>
          <a href={link("log", { way })}>Way {way}</a>
        </li>
      )}
    </ul>
  );
}

const isLong = (value = "") => value.length > 80 || value.includes("\n");

const Folded = ({ title, text }: { title: string; text?: string }) =>
  text ? (
    <details>
      <summary>{title}</summary>
      <pre>{text}</pre>
    </details>
  ) : null;

function Value({ name, before, after }: { name: string; before?: string; after?: string }) {
  if (isLong(before) || isLong(after) || name === "text") {
    return (
      <li>
        <Folded title={`The ${name} before`} text={before} />
        <Folded title={`The ${name}`} text={after} />
      </li>
    );
  }
  const isReplaced = before !== undefined && after !== undefined;
  return (
    <li>
      <span class="fine">{name}</span> <bdi>{isReplaced ? before || "nothing" : (before ?? after)}</bdi>
      {isReplaced && " → "}
      {isReplaced && <bdi>{after || "nothing"}</bdi>}
    </li>
  );
}

/** A new table has dozens of values, which would bury the changes around it. */
const mostUnfolded = 6;

function Values({ before, after, erased }: Change) {
  const names = Object.keys({ ...before, ...after })
    .filter((name) => before[name] || after[name])
    .sort();
  const replaced = names.filter((name) => name in before);
  const shown = names.length > mostUnfolded ? replaced : names;
  const folded = names.filter((name) => !shown.includes(name));
  const list = (some: string[]) =>
    some.map((name) => <Value key={name} name={name} before={before[name]} after={after[name]} />);
  return (
    <ul class="values">
      {list(shown)}
      {folded.length > 0 && (
        <li>
          <details>
            <summary>{folded.length} values</summary>
            <ul class="values">{list(folded)}</ul>
          </details>
        </li>
      )}
      {erased && <li class="fine">Its personal values have been erased.</li>}
    </ul>
  );
}

const columns: Column<Change>[] = [
  { title: "Time", cell: (change) => when(change.time) },
  {
    title: "By",
    cell: ({ author, tokenId }) => (
      <a href={link("log", { author: tokenId || author })} title={tokenId}>
        <bdi>{author}</bdi>
      </a>
    ),
  },
  { title: "Did", cell: ({ action }) => actions[action] ?? action },
  { title: "To", cell: (change) => <Subject {...change} /> },
  { title: "Values", cell: (change) => <Values {...change} /> },
];

const filters = { table: "Table", account: "Account id", way: "Way", author: "Author" };
const pageSize = 50;

function Filters({ given }: { given: Record<string, string> }) {
  const [typed, setTyped] = useState(given);
  const show = () => refine(Object.fromEntries(Object.entries(typed).map(([key, value]) => [key, value.trim()])));
  return (
    <div class="row">
      {Object.entries(filters).map(([key, label]) => (
        <Field
          key={key}
          label={label}
          value={typed[key] ?? ""}
          onChange={(value) => setTyped({ ...typed, [key]: value })}
          onEnter={show}
        />
      ))}
      <Button onPress={show}>Show</Button>
    </div>
  );
}

export function LogPage({ query }: { query: URLSearchParams }) {
  const given = Object.fromEntries(Object.keys(filters).map((key) => [key, query.get(key) ?? ""]));
  const { table, account, way, author } = given;
  const load = useCallback(
    async (after: string): Promise<[Change[], string]> => {
      const wanted = { tableId: table, accountId: account, way, author, latestFirst: true };
      const page = await listChanges({ ...wanted, after, pageSize });
      // A page of long values is cut short, so only the next can say whether there is more.
      const next = await listChanges({ ...wanted, after: page.cursor, pageSize: 1 });
      return [page.changes, next.changes.length > 0 ? page.cursor : ""];
    },
    [table, account, way, author],
  );
  return (
    <>
      <Heading title="The house log" />
      <section class="panel">
        <p class="fine">
          Every change by staff or the config file, each launch and transfer, and who sat where. The latest is first.
        </p>
        <Filters key={JSON.stringify(given)} given={given} />
        <Paged label="Changes" load={load} columns={columns} none="The log has no such change." />
      </section>
    </>
  );
}
