import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { pricePlayer, type Watch } from "../api";
import { money } from "../currencies";
import { percent } from "../format";
import { Figures, Section, Select, Signed } from "../kit/controls";
import { Grid } from "../kit/Grid";
import { JobControl, useJob } from "../kit/Job";
import { withMargin, type Props } from "./question";

/** `entered` counts the presses of Enter in the players' form, each of which prices them. */
export function Worth({ tables, currency, players, entered }: Props & { entered: number }) {
  const of = { currency };
  const [tableId, setTable] = useState(tables[0]?.id ?? "");
  const job = useJob(
    useCallback(async (watch: Watch) => pricePlayer({ tableId, players: players() }, watch), [tableId, players]),
  );
  const { value: worth, start } = job;
  const answered = useRef(entered);
  useEffect(() => {
    if (answered.current !== entered) start();
    answered.current = entered;
  }, [entered, start]);
  return (
    <Section title="A player's worth">
      <div class="row">
        <Select label="Table" value={tableId} onChange={setTable} choices={tables.map(({ id }) => [id, id])} />
      </div>
      <JobControl job={job} verb="Price a player" />
      {worth && (
        <>
          <Figures
            figures={[
              ["The house wins in an hour", <Signed key="mean" cents={worth.meanCents} of={of} />],
              ["Standard deviation", withMargin(worth.standardDeviationCents, worth.standardDeviationMarginCents, of)],
            ]}
          />
          <Grid
            label="Bets"
            rows={worth.bets}
            none=""
            columns={[
              { title: "Bet", cell: (bet) => bet.name },
              { title: "Wager", figure: true, cell: (bet) => money(bet.wagerCents, of) },
              { title: "House edge", figure: true, cell: (bet) => percent(bet.houseEdge) },
              { title: "An hour", figure: true, cell: (bet) => <Signed cents={bet.meanCents} of={of} /> },
            ]}
          />
          <p class="fine">With {worth.terms}.</p>
        </>
      )}
    </Section>
  );
}
