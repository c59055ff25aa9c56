import { useCallback, useState } from "preact/hooks";
import { Field } from "../../ui/Field";
import { Loading, Notice } from "../../ui/Notice";
import { titled } from "../../words";
import { getTable } from "../api";
import { Heading, Section } from "../kit/controls";
import { useFresh } from "../kit/fresh";
import { roundBefore } from "../records/numbering";
import { LogLink } from "../kit/links";
import { link } from "../route";
import { may } from "../staff";
import { ChangeRules } from "./ChangeRules";
import { spoken } from "./OptionFields";
import { useSeating } from "./seating";
import { TableCard } from "./TableCard";

/** A copy has no page of its own, so its id leads to that of its table, and is looked for there. */
export function TablePage({ id: asked }: { id: string }) {
  const [id = ""] = asked.split(".");
  const [find, setFind] = useState(asked === id ? "" : asked);
  const loaded = useFresh(
    useCallback(() => getTable(id), [id]),
    true,
  );
  const floor = useSeating(find);
  const table = loaded.value?.table;
  const seating = floor.value?.find((one) => one.table?.id === id);
  if (!table || !seating) return <Loading of={table ? floor : loaded} />;
  const lastRound = roundBefore(seating, Number(seating.round));
  return (
    <>
      <Heading title={`Table ${id}`}>
        {may("audit") && lastRound > 0 && (
          <a class="button" href={link("rounds", { table: id, round: String(lastRound) })}>
            Last round
          </a>
        )}
        <LogLink of={{ table: id }} />
      </Heading>
      <Notice error={loaded.error ?? floor.error} />
      {seating.copies.length > 0 && <Field label="Find a copy or a player" value={find} onChange={setFind} />}
      <TableCard seating={seating} onMore={floor.showMore} alone />
      <Section title="Options">
        {may("operate") ? (
          <ChangeRules table={table} wayReplaced={seating.wayReplaced} />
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
