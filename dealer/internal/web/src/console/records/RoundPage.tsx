import { useCallback, useState } from "preact/hooks";
import { useLoad } from "../../state/async";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { Loading } from "../../ui/Notice";
import { save } from "../../ui/save";
import { listSeating, tellRound } from "../api";
import { Heading, Select } from "../kit/controls";
import { link } from "../route";
import { roundAfter, roundBefore } from "./numbering";
import { Told } from "./Told";

export function RoundPage({ query }: { query: URLSearchParams }) {
  const [table, round] = [query.get("table") ?? "", query.get("round") ?? ""];
  return (
    <>
      <Heading title={table && round ? `Round ${round} at ${table}` : "Look up a round"} />
      <LookUp key={`${table} ${round}`} table={table} round={round} />
      {table && round && <Round table={table} round={round} />}
    </>
  );
}

/** A copy may be typed as "2", or whole as "tiles.2". The first is the table itself. */
function idOfCopy(original: string, typed: string): string {
  const copy = typed.trim().toLowerCase();
  if (!original || ["", "1", original].includes(copy)) return original;
  return copy.startsWith(`${original}.`) ? copy : `${original}.${copy}`;
}

function LookUp(asked: { table: string; round: string }) {
  const floor = useLoad(listSeating).value ?? [];
  const [askedOriginal = "", ...askedCopy] = asked.table.split(".");
  const [original, setOriginal] = useState(askedOriginal);
  const [copy, setCopy] = useState(askedCopy.join("."));
  const table = idOfCopy(original, copy);
  const [round, setRound] = useState(asked.round);
  // Of a copy that nobody sits at, the floor does not say how many rounds it has had.
  const seating = floor.flatMap((one) => [one, ...one.copies]).find((one) => one.table?.id === table);
  const finished = roundBefore(seating, Number(seating?.round ?? 1));
  const go = (number: number | string) => {
    if (table && String(number)) location.hash = link("rounds", { table, round: String(number) });
  };
  const lookUp = () => go(round.trim() || (finished > 0 ? finished : ""));
  const shown = table === asked.table ? Number(asked.round) : 0;
  const earlier = roundBefore(seating, shown);
  return (
    <section class="panel controls">
      <div class="row">
        <Select
          label="Table"
          value={original}
          choices={[["", "Choose one"], ...floor.map(({ table: { id } = { id: "" } }): [string, string] => [id, id])]}
          onChange={(id) => {
            setOriginal(id);
            setCopy("");
          }}
        />
        <Field
          label="Copy, if any"
          value={copy}
          onChange={setCopy}
          onEnter={lookUp}
          placeholder="such as 2, or demo.1"
        />
        <Field
          label="Round"
          value={round}
          onChange={setRound}
          onEnter={lookUp}
          placeholder={seating && (finished > 0 ? `${roundAfter(seating, 0)} to ${finished}` : "None has finished")}
        />
        <Button class="button primary" disabled={!table || (!seating && !round.trim())} onPress={lookUp}>
          Look it up
        </Button>
        {earlier > 0 && <Button onPress={() => go(earlier)}>Earlier</Button>}
        {shown > 0 && (shown < finished || !seating) && (
          <Button onPress={() => go(roundAfter(seating, shown))}>Later</Button>
        )}
      </div>
      <p class="fine">
        Each copy of a table numbers its own rounds. If the player does not know the number,{" "}
        <a href={link("accounts")}>their account</a> has a link to each round that moved their money.
      </p>
    </section>
  );
}

function Round({ table, round }: { table: string; round: string }) {
  const loaded = useLoad(
    useCallback(async () => {
      if (!/^\d{1,15}$/.test(round)) throw new Error("a round is a number, such as 12");
      return tellRound(table, round);
    }, [table, round]),
  );
  if (!loaded.value?.telling) return <Loading of={loaded} />;
  const receipt = loaded.value.evidence?.receipt;
  return (
    <Told telling={loaded.value.telling}>
      <div class="row controls">
        <Button class="button small" onPress={() => print()}>
          Print
        </Button>
        <Button
          class="button small"
          onPress={() => save(`${table}-${round}.json`, "application/json", JSON.stringify(receipt))}
        >
          Save the receipt
        </Button>
        <span class="fine">
          This verdict is the dealer's own, and this page names every player. The receipt names nobody, and{" "}
          <code>paigow round FILE --key KEY</code> checks it anywhere.
        </span>
      </div>
    </Told>
  );
}
