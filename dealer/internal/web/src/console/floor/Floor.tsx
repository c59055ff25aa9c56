import { useState } from "preact/hooks";
import { sum } from "../../money";
import { gameTitle } from "../../state/games";
import { Field } from "../../ui/Field";
import { Loading, Notice } from "../../ui/Notice";
import { hasSeveralCurrencies, money } from "../currencies";
import { Figures, Heading } from "../kit/controls";
import { link } from "../route";
import { may } from "../staff";
import type { Seating } from "../types";
import { includes, isFound } from "./Copies";
import { useSeating } from "./seating";
import { TableCard } from "./TableCard";

const matches = (seating: Seating, text: string) =>
  includes([gameTitle(seating.table?.game ?? ""), seating.table?.currency], text) ||
  [seating, ...seating.copies].some((one) => isFound(one, text));

const isInUse = ({ table, copies }: Seating) => !!table?.seats.length || copies.length > 0;

/** What is at stake in each currency that a table has. */
function stakes(seatings: Seating[]): [string, string][] {
  const codes = [...new Set(seatings.map(({ table }) => table?.currency ?? ""))].toSorted();
  return codes.map((currency) => {
    const cents = sum(seatings.filter(({ table }) => table?.currency === currency).map((one) => one.escrowCents));
    return [hasSeveralCurrencies() ? `At stake, ${currency}` : "At stake", money(cents, { currency })];
  });
}

const isClosed = ({ table }: Seating) => table?.status === "TABLE_STATUS_CLOSED";

export function Floor() {
  const [text, setText] = useState("");
  const floor = useSeating(text);
  if (!floor.value) return <Loading of={floor} />;
  const seated = floor.value.reduce((people, one) => people + one.sitters.length + (one.copyCounts?.players ?? 0), 0);
  const atDemos = floor.value.reduce((people, one) => people + (one.copyCounts?.demoPlayers ?? 0), 0);
  const shown = floor.value.filter((seating) => matches(seating, text));
  const groups: [string, Seating[]][] = [
    ["In use", shown.filter((seating) => !isClosed(seating) && isInUse(seating))],
    ["Empty", shown.filter((seating) => !isClosed(seating) && !isInUse(seating))],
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
          ["Players seated", seated],
          ...(atDemos > 0 ? [["At demos", atDemos] as [string, number]] : []),
          ...stakes(floor.value),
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
                {tables.map((seating) => (
                  <TableCard key={seating.table?.id} seating={seating} onMore={floor.showMore} />
                ))}
              </div>
            </section>
          ),
      )}
    </>
  );
}
