import { useAction } from "../../state/async";
import { store, useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { save } from "../../ui/save";
import { sentence, titled } from "../../words";
import { audit, getCheckpoint, type Watch } from "../api";
import { money, namedMoney, ownCurrency } from "../currencies";
import { dayOf, tally, when } from "../format";
import { Figures, Heading, Section } from "../kit/controls";
import { Grid } from "../kit/Grid";
import { JobControl, useJob } from "../kit/Job";
import { AccountLink, RoundLink } from "../kit/links";
import { Adjustments } from "../money/Transfers";
import { staff } from "../staff";
import type { Audit } from "../types";

async function saveCheckpoint(): Promise<void> {
  save(`checkpoint-${dayOf(new Date())}.txt`, "text/plain", (await getCheckpoint()).checkpoint);
}

/** An audit can take minutes, so the last outlasts a look at a round or an account that it names. */
const last = store<{ audit: Audit; time: string } | undefined>(undefined);

async function runAudit(watch: Watch) {
  const time = new Date().toISOString();
  last.set(undefined);
  last.set({ audit: await audit(watch), time });
  return true;
}

export function AuditPage() {
  const job = useJob(runAudit);
  const found = useStore(last);
  const saving = useAction();
  return (
    <>
      <Heading title="Audit" />
      <section class="panel">
        <p class="prose">
          An audit replays every round, reconciles the ledger, and tests tiles and poker for what chance is unlikely to
          explain. Play goes on meanwhile, and leaving this screen stops it.
        </p>
        <p class="warning">
          Here the dealer audits itself. That finds damage and mistakes, but a dealer that had been tampered with could
          say anything.
        </p>
        <JobControl job={job} verb={found ? "Run it again" : "Run the audit"} again="Run it again" />
      </section>
      {found?.audit.explanation && <Found {...found} explanation={found.audit.explanation} />}
      <Section title="To audit it independently">
        <p class="prose">
          On a machine of your own, with your own build of paigow and an auditor's token in <code>PAIGOW_TOKEN</code>,
          run this. It fetches the records and replays them there.
        </p>
        <code class="token">paigow audit --server HOST:PORT --key KEY --checkpoint checkpoint.txt</code>
        <p class="prose">
          Give the dealer's gRPC address, with <code>--tls</code> if it has a certificate, and the public key that you
          noted when it was set up. A checkpoint that you save today shows later that nothing before it was rewritten.
        </p>
        <p class="fine">
          The dealer says that its key is <code>{staff.get()?.dealer.publicKey}</code>
        </p>
        <Notice error={saving.error} />
        <Button disabled={saving.busy} onPress={() => saving.run(saveCheckpoint)}>
          Save today's checkpoint
        </Button>
      </Section>
    </>
  );
}

function Found({
  audit: { rounds, findings, findingCount },
  time,
  explanation,
}: {
  audit: Audit;
  time: string;
  explanation: NonNullable<Audit["explanation"]>;
}) {
  const { causes, suspects, adjustments, adjustmentCount, notes, html } = explanation;
  const mispaid = explanation.currencies.length > 0 ? explanation.currencies : [{ ...explanation, ...ownCurrency() }];
  const failing = suspects.some((suspect) => suspect.failsAudit);
  const partOf = (shown: unknown[], all: string) =>
    String(shown.length) !== all && (
      <p class="fine">
        These are {shown.length} of {all}.
      </p>
    );
  return (
    <>
      <p role="status" class={findings.length > 0 || failing ? "notice" : "verdict"}>
        At {when(time)} the dealer replayed {tally(rounds, "round")}, with{" "}
        {findings.length > 0 ? tally(findingCount, "finding") : "no findings"} and{" "}
        {suspects.length > 0 ? tally(suspects.length, "suspect") : "no suspects"}.
        {failing && " The audit fails: chance gives a suspect this strong less than once in a million audits."}
      </p>
      {findings.length > 0 && (
        <>
          <Figures
            figures={mispaid.flatMap((one): [string, string][] => {
              const inCurrency = mispaid.length > 1 ? `, ${one.currency}` : "";
              return [
                [`Overpaid${inCurrency}`, money(one.overpaidCents, one)],
                [`Underpaid${inCurrency}`, money(one.underpaidCents, one)],
              ];
            })}
          />
          <Section title="Causes">
            <Grid
              label="Causes"
              rows={causes}
              none="No finding recurs often enough to have a cause."
              columns={[
                { title: "Cause", cell: (cause) => `${causes.indexOf(cause) + 1}. ${cause.message}` },
                { title: "Findings", figure: true, cell: (cause) => cause.findings },
                { title: "Money", figure: true, cell: (cause) => namedMoney(cause.cents, cause) },
              ]}
            />
          </Section>
        </>
      )}
      <Section title="Suspects">
        <p class="fine">
          A suspect is a reason to look, not proof. Its odds say how often honest records have one as strong.
        </p>
        <Grid
          label="Suspects"
          rows={suspects}
          none="There is nothing that chance would not explain."
          columns={[
            { title: "Pattern", cell: (suspect) => suspect.message },
            { title: "Odds", cell: (suspect) => suspect.odds },
            { title: "Money", figure: true, cell: (suspect) => namedMoney(suspect.cents, suspect) },
          ]}
        />
      </Section>
      {findings.length > 0 && (
        <Section title="Findings">
          <Grid
            label="Findings"
            rows={findings}
            none=""
            columns={[
              { title: "Kind", cell: (finding) => titled(finding.kind) },
              {
                title: "Where",
                cell: ({ tableId, round }) => (round === "0" ? tableId : <RoundLink table={tableId} round={round} />),
              },
              {
                title: "Whose",
                cell: ({ accountId, seat }) =>
                  accountId ? <AccountLink id={accountId} /> : seat > 0 && `Seat ${seat}`,
              },
              { title: "Fault", cell: (finding) => sentence(finding.message) },
              { title: "Cause", figure: true, cell: (finding) => finding.cause },
              {
                title: "Money",
                figure: true,
                cell: (finding) => finding.differenceCents !== "0" && namedMoney(finding.differenceCents, finding),
              },
            ]}
          />
          {partOf(findings, findingCount)}
        </Section>
      )}
      <Section title="Adjustments">
        <Adjustments rows={adjustments} />
        {partOf(adjustments, adjustmentCount)}
      </Section>
      <Section title="The full report">
        <p class="prose">
          One page to keep or print, which adds the hold of each table and player against what is to be expected.
        </p>
        {notes.map((note) => (
          <p key={note} class="fine">
            {note}
          </p>
        ))}
        <Button onPress={() => save(`audit-${dayOf(new Date())}.html`, "text/html", html)}>Save the report</Button>
      </Section>
    </>
  );
}
