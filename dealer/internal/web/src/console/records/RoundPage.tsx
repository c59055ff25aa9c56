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

function LookUp(asked: { table: string; round: string }) {
  const floor = useLoad(listSeating).value ?? [];
  const [table, setTable] = useState(asked.table);
  const [round, setRound] = useState(asked.round);
  const seating = floor.find((one) => one.table?.id === table);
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
          value={table}
          choices={[["", "Choose one"], ...floor.map(({ table: { id } = { id: "" } }): [string, string] => [id, id])]}
          onChange={setTable}
        />
        <Field
          label="Round"
          value={round}
          onChange={setRound}
          onEnter={lookUp}
          placeholder={table && (finished > 0 ? `${roundAfter(seating, 0)} to ${finished}` : "None has finished")}
        />
        <Button class="button primary" disabled={!table} onPress={lookUp}>
          Look it up
        </Button>
        {earlier > 0 && <Button onPress={() => go(earlier)}>Earlier</Button>}
        {shown > 0 && shown < finished && <Button onPress={() => go(roundAfter(seating, shown))}>Later</Button>}
      </div>
      <p class="fine">
        If the player does not know the number, <a href={link("accounts")}>their account</a> has a link to each round
        that moved their money.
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
