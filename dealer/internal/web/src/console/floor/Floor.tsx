import { useState } from "preact/hooks";
import { money, sum } from "../../money";
import { gameTitle } from "../../state/games";
import { Field } from "../../ui/Field";
import { Loading, Notice } from "../../ui/Notice";
import { listSeating } from "../api";
import { Figures, Heading } from "../kit/controls";
import { useFresh } from "../kit/fresh";
import { link } from "../route";
import { may } from "../staff";
import type { Seating } from "../types";
import { TableCard } from "./TableCard";

function matches({ table }: Seating, text: string): boolean {
  const words = [table?.id, gameTitle(table?.game ?? ""), ...(table?.seats ?? []).map((seat) => seat.name)];
  return words.join("\n").toLowerCase().includes(text.trim().toLowerCase());
}

const isClosed = ({ table }: Seating) => table?.status === "TABLE_STATUS_CLOSED";

export function Floor() {
  const floor = useFresh(listSeating, true);
  const [text, setText] = useState("");
  if (!floor.value) return <Loading of={floor} />;
  const sitters = floor.value.flatMap((seating) => seating.sitters);
  const shown = floor.value.filter((seating) => matches(seating, text));
  const groups: [string, Seating[]][] = [
    ["In use", shown.filter((seating) => !isClosed(seating) && seating.table?.seats.length)],
    ["Empty", shown.filter((seating) => !isClosed(seating) && !seating.table?.seats.length)],
    ["Closed", shown.filter(isClosed)],
  ];
  return (
    <>
      <Heading title="The floor">
        {may("operate") && (
          <a class="button primary" href={link("open")}>
            Open a table
          </a>
        )}
      </Heading>
      <Notice error={floor.error && `this is the floor as it last stood: ${floor.error}`} />
      <Figures
        figures={[
          ["Open tables", floor.value.filter(({ table }) => table?.status === "TABLE_STATUS_OPEN").length],
          ["Players seated", sitters.length],
          ["At stake", money(sum(sitters.map((sitter) => sitter.stakedCents)))],
        ]}
      />
      <Field label="Find a table, a game or a player" value={text} onChange={setText} />
      {shown.length === 0 && <p class="fine none">No table matches.</p>}
      {groups.map(
        ([title, tables]) =>
          tables.length > 0 && (
            <section key={title} class="group" aria-label={title}>
              <h2>{title}</h2>
              <div class="cards">
                {tables.map(
                  (seating) => seating.table && <TableCard key={seating.table.id} {...seating} table={seating.table} />,
                )}
              </div>
            </section>
          ),
      )}
    </>
  );
}
