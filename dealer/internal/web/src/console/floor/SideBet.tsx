// A side bet of the house's own, which is priced before a table offers it.
import { useCallback, useState } from "preact/hooks";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { pricePayTable, type Watch } from "../api";
import { percent } from "../format";
import { Warnings } from "../kit/Asking";
import { Grid } from "../kit/Grid";
import { JobControl, useJob } from "../kit/Job";
import { base64, Upload, type Uploaded } from "../kit/upload";

export const hasSideBets = (game: string) => !!gameNamed(game)?.options.some(({ key }) => key === "side-bets");

export function useSideBet() {
  const [upload, setUpload] = useState<Uploaded>();
  const job = useJob(
    useCallback(
      async (watch: Watch) => upload && pricePayTable({ ...upload, file: base64(upload.file) }, watch),
      [upload],
    ),
    !!upload,
  );
  const { payTable, houseEdge = 0 } = job.value ?? {};
  return {
    upload,
    setUpload,
    job,
    payTables: payTable ? [payTable] : [],
    /** There is a file with no price, which must not be passed over in silence. */
    unpriced: !!upload && !payTable,
    words:
      payTable &&
      `The side bet ${payTable.name} has a house edge of ${percent(houseEdge)}${houseEdge < 0 ? ", so it loses the house money" : ""}.`,
    /** The option side-bets, with this one among them. */
    among: (sideBets: string) =>
      payTable
        ? [...new Set([...sideBets.split(/[\s,]+/), payTable.name])].filter((one) => one && one !== "none").join(",")
        : sideBets,
  };
}

function checkSize(bytes: number): void {
  if (bytes > 64 << 10) throw new Error("the file is over 64 KiB, which no pay table needs");
}

export function SideBet({ of: { upload, setUpload, job, words } }: { of: ReturnType<typeof useSideBet> }) {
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
      {job.value && (
        <>
          <p class={job.value.houseEdge < 0 ? "warning" : "verdict"} role="status">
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
            ]}
          />
        </>
      )}
    </>
  );
}
