// A side bet of the house's own, which is priced before a table offers it.
import { useCallback, useState } from "preact/hooks";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { pricePayTable, type Watch } from "../api";
import { money, requireMoney, type Priced } from "../currencies";
import { percent } from "../format";
import { Warnings } from "../kit/Asking";
import { useDraft } from "../kit/drafts";
import { Grid } from "../kit/Grid";
import { JobControl, useJob } from "../kit/Job";
import { Upload, type Uploaded } from "../kit/upload";

export const hasSideBets = (game: string) => !!gameNamed(game)?.options.some(({ key }) => key === "side-bets");

type Price = Awaited<ReturnType<typeof pricePayTable>>;

/** What envy and a progressive depend on, as typed. An empty one has the dealer's default. */
const noTerms = { wager: "", meter: "" };

const centsOf = (what: string, text: string, of: Priced) => (text.trim() ? requireMoney(what, text, of) : undefined);

/** With envy, the edge is least at a full table. */
const leastEdge = (price: Price) => price.houseEdgeBySeats.at(-1) ?? price.houseEdge;

const isProgressive = (price?: Price) => !!price?.lines.some((line) => line.pays.endsWith("of meter"));

function inWords(price: Price, of: Priced): string {
  const { payTable, houseEdge, houseEdgeBySeats, wagerCents, breakEvenMeterCents } = price;
  let words = `The side bet ${payTable?.name} has a house edge of ${percent(houseEdge)}`;
  if (houseEdgeBySeats.length > 0) {
    words += ` for a lone player and ${percent(leastEdge(price))} at a table of ${houseEdgeBySeats.length}`;
  }
  if (houseEdgeBySeats.length > 0 || isProgressive(price)) words += `, on a wager of ${money(wagerCents, of)}`;
  words += leastEdge(price) < 0 ? ", so it loses the house money." : ".";
  if (!isProgressive(price)) return words;
  const alone = houseEdgeBySeats.length > 0 ? " for a lone player" : "";
  return `${words} It breaks even with the meter at ${money(breakEvenMeterCents, of)}${alone}. No table deals a progressive.`;
}

/** `form` names the draft that the file is kept in. */
export function useSideBet(form: string, currency: string) {
  const [upload, setUpload] = useDraft<Uploaded | undefined>(`${form}.side-bet`, undefined);
  const [terms, setTerms] = useState(noTerms);
  const job = useJob(
    useCallback(
      async (watch: Watch) => {
        const wagerCents = centsOf("the wager", terms.wager, { currency });
        const meterCents = centsOf("the meter", terms.meter, { currency });
        return upload && pricePayTable({ ...upload, wagerCents, meterCents }, watch);
      },
      [upload, terms, currency],
    ),
    !!upload,
  );
  const payTable = job.value?.payTable;
  return {
    upload,
    setUpload: (next?: Uploaded) => {
      setUpload(next ?? null);
      setTerms(noTerms);
    },
    currency,
    terms,
    setTerms,
    job,
    payTables: payTable ? [payTable] : [],
    /** There is a file with no price, which must not be passed over in silence. */
    unpriced: !!upload && !payTable,
    words: job.value && inWords(job.value, { currency }),
    /** The option side-bets, with this one among them. */
    among: (sideBets: string) =>
      payTable
        ? [...new Set([...sideBets.split(/[\s,]+/), payTable.name])].filter((one) => one && one !== "none").join(",")
        : sideBets,
  };
}

const envyColumn = (of: Priced) => ({
  title: "Envy",
  figure: true,
  cell: (line: Price["lines"][number]) => (line.envyCents === "0" ? "" : money(line.envyCents, of)),
});

function checkSize(bytes: number): void {
  if (bytes > 64 << 10) throw new Error("the file is over 64 KiB, which no pay table needs");
}

/** The wager and the meter to price at, for a bet that depends on them. */
function Terms({ of: { job, currency, terms, setTerms } }: { of: ReturnType<typeof useSideBet> }) {
  const [typed, setTyped] = useState(terms);
  const hasMeter = isProgressive(job.value) || !!terms.meter;
  const reprice = () => setTerms({ ...typed });
  if (!hasMeter && !job.value?.houseEdgeBySeats.length && !terms.wager) return null;
  return (
    <div class="row">
      <Field
        amount
        label="Side wager"
        value={typed.wager}
        placeholder={job.value && money(job.value.wagerCents, { currency })}
        onChange={(wager) => setTyped({ ...typed, wager })}
        onEnter={reprice}
      />
      {hasMeter && (
        <Field
          amount
          label="Meter"
          value={typed.meter}
          placeholder="0"
          onChange={(meter) => setTyped({ ...typed, meter })}
          onEnter={reprice}
        />
      )}
      <Button onPress={reprice}>Price it again</Button>
    </div>
  );
}

export function SideBet({ of }: { of: ReturnType<typeof useSideBet> }) {
  const { upload, setUpload, job, words } = of;
  const edges = job.value?.houseEdgeBySeats.map((edge, others) => ({ edge, players: others + 1 })) ?? [];
  return (
    <>
      <div class="row">
        <Upload label="Upload a pay table" value={upload} checkSize={checkSize} onChange={setUpload} />
        {upload ? (
          <Button onPress={() => setUpload(undefined)}>Leave it out</Button>
        ) : (
          <span class="fine">A side bet of the house's own, in YAML. It replaces any of the same name.</span>
        )}
      </div>
      {upload && <JobControl job={job} verb="Price it" />}
      {upload && <Terms key={upload} of={of} />}
      {job.value && (
        <>
          <p class={leastEdge(job.value) < 0 ? "warning" : "verdict"} role="status">
            {words}
          </p>
          <Warnings warnings={job.value.warnings} />
          <Grid
            label="Pay table"
            rows={job.value.lines}
            none=""
            columns={[
              { title: "Line", cell: (line) => line.name },
              { title: "Pays", figure: true, cell: (line) => line.pays },
              { title: "Holdings", figure: true, cell: (line) => percent(line.frequency, 4) },
              ...(edges.length > 0 ? [envyColumn(of)] : []),
            ]}
          />
          {edges.length > 0 && (
            <Grid
              label="House edge with envy"
              rows={edges}
              none=""
              columns={[
                { title: "Players", cell: (row) => String(row.players) },
                { title: "House edge", figure: true, cell: (row) => percent(row.edge, 4) },
              ]}
            />
          )}
        </>
      )}
    </>
  );
}
