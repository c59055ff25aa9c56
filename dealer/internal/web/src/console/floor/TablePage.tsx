import { useCallback, useState } from "preact/hooks";
import type { Table } from "../../api/types";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { Loading, Notice } from "../../ui/Notice";
import { titled } from "../../words";
import { getTable, listSeating, updateTable } from "../api";
import { ask } from "../kit/Asking";
import { Heading, Section, Tick } from "../kit/controls";
import { useFresh } from "../kit/fresh";
import { link } from "../route";
import { may } from "../staff";
import type { Options } from "../types";
import { aboutStakes, Changed } from "./intents";
import { OptionFields, spoken } from "./OptionFields";
import { TableCard } from "./TableCard";

export function TablePage({ id }: { id: string }) {
  const loaded = useFresh(
    useCallback(() => Promise.all([getTable(id), listSeating()]), [id]),
    true,
  );
  const table = loaded.value?.[0].table;
  const seating = loaded.value?.[1].find((one) => one.table?.id === id);
  if (!table || !seating) return <Loading of={loaded} />;
  const lastRound = BigInt(seating.round) - 1n;
  return (
    <>
      <Heading title={`Table ${id}`}>
        {may("audit") && lastRound > 0n && (
          <a class="button" href={link("rounds", { table: id, round: String(lastRound) })}>
            Last round
          </a>
        )}
      </Heading>
      <Notice error={loaded.error} />
      <TableCard {...seating} table={seating.table ?? table} alone />
      <Section title="Options">
        {may("operate") ? (
          <ChangeRules table={table} />
        ) : (
          <dl class="terms columns">
            {Object.entries(table.options).map(([key, value]) => (
              <div key={key}>
                <dt>{titled(key)}</dt>
                <dd>{spoken(value) || "none"}</dd>
              </div>
            ))}
          </dl>
        )}
      </Section>
      <Section title="The rules, as players are told them">
        {table.rules.map((paragraph) => (
          <p key={paragraph} class="prose">
            {paragraph}
          </p>
        ))}
      </Section>
    </>
  );
}

/** Only what was edited is sent, so that another operator's change to something else stands. */
function ChangeRules({ table: { id, game, options: inForce, seats } }: { table: Table }) {
  const [edits, setEdits] = useState<Options>({});
  const [renewWay, setRenewWay] = useState(false);
  const edit = (values: Options) =>
    setEdits(Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== (inForce[key] ?? ""))));
  const changes = Object.entries({ ...(renewWay && { way: inForce.way ?? "" }), ...edits }).map(
    ([key, value]) => [key, value.trim()] as const,
  );

  function change() {
    ask({
      title: `Change table ${id}?`,
      words: [
        ...changes.map(([key, value]) =>
          value === inForce[key] && key === "way"
            ? `Way: ${value}, as it is installed now`
            : `${titled(key)}: from ${spoken(inForce[key] ?? "") || "none"} to ${spoken(value) || "its default"}`,
        ),
        seats.length > 0 && aboutStakes,
      ],
      verb: "Change the rules",
      async act() {
        const response = await updateTable(id, { options: Object.fromEntries(changes) });
        setEdits({});
        setRenewWay(false);
        return <Changed response={response} done="has its new rules" />;
      },
    });
  }

  return (
    <>
      <OptionFields
        game={game}
        options={gameNamed(game)?.options ?? []}
        values={{ ...inForce, ...edits }}
        onChange={edit}
      />
      {inForce.way && (
        <Tick
          label="Take up the way again, if it has been installed anew since"
          value={renewWay}
          onChange={setRenewWay}
        />
      )}
      <div class="row submit">
        <Button class="button primary" disabled={changes.length === 0} onPress={change}>
          Review the changes
        </Button>
      </div>
    </>
  );
}
