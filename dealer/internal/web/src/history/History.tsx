import { useCallback, useEffect, useState } from "preact/hooks";
import { money } from "../money";
import { useAction, useLoad } from "../state/async";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Loading, Notice } from "../ui/Notice";
import { save } from "../ui/save";
import { Filters } from "./Filters";
import { Line } from "./Line";
import { asCsv, extend, forgetPlace, leaveAt, placeLeft, type Statement } from "./statement";

export function History({ query }: { query: string }) {
  const action = useAction();
  const download = async () => save("statement.csv", "text/csv", await asCsv(query));
  return (
    <div class="page history">
      <div class="table-bar">
        <div>
          <h1>Your statement</h1>
          <span>Each round is dealt again from its seeds, here in your browser</span>
        </div>
        <Button label="Download as CSV" disabled={action.busy} onPress={() => action.run(download)}>
          <Icon name="download" /> CSV
        </Button>
      </div>
      <Notice error={action.error} />
      <Filters query={query} />
      <Lines key={query} query={query} />
    </div>
  );
}

function Lines({ query }: { query: string }) {
  const [left] = useState(() => (placeLeft()?.query === query ? placeLeft() : undefined));
  const first = useLoad(useCallback(async () => left?.statement ?? extend(query, undefined, true), [left, query]));
  const [longer, setLonger] = useState<Statement>();
  const action = useAction();
  const statement = longer ?? first.value;
  useEffect(() => {
    if (first.value && left) scrollTo(0, left.scrollY);
    forgetPlace();
  }, [first.value, left]);
  if (!statement) return <Loading of={first} />;

  const { lines, nextPageToken, wallet } = statement;
  const filter = new URLSearchParams(query);
  const earliest = lines.at(-1);
  if (!earliest && filter.size) return <p class="empty">Nothing in your statement matches.</p>;
  if (!earliest) {
    return (
      <p class="empty">
        You have not finished a round yet. <a href="#/">Choose a table</a>
      </p>
    );
  }
  const byDateAlone = !["table", "game", "round"].some((key) => filter.has(key));
  return (
    <>
      {wallet && <p class="fine">Your balance and your transfers are at the site that you came from.</p>}
      {!wallet && !byDateAlone && <p class="fine">Each balance also counts the lines that are left out.</p>}
      {lines.map((line, i) => (
        <Line key={i} line={line} wallet={wallet} onOpen={() => leaveAt(query, statement)} />
      ))}
      {!nextPageToken && !wallet && byDateAlone && earliest.kind !== "LINE_KIND_OPENING" && (
        <p class="brought-forward">Brought forward: {money(BigInt(earliest.balanceCents) - BigInt(earliest.cents))}</p>
      )}
      {nextPageToken && (
        <Button
          disabled={action.busy}
          onPress={() => action.run(async () => setLonger(await extend(query, statement, true)))}
        >
          Earlier lines
        </Button>
      )}
      <Notice error={action.error} />
    </>
  );
}
