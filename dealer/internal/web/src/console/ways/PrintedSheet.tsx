import { useCallback, useEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { save } from "../../ui/save";
import { showWay, type Watch } from "../api";
import { Section, Tick } from "../kit/controls";
import { useDraft } from "../kit/drafts";
import { JobControl, useDebounced, useJob } from "../kit/Job";
import { requestOf, type Draft } from "./draft";

const usualPaper = { title: "", date: "", lowHigh: false };

/** How sheets and cards are printed. */
export const usePaper = () => useDraft("paper", usualPaper);

/** The page that "paigow way show --html" writes. The usual one came with the way, and any other is asked for. */
export function DealersSheet({ way, name, usual }: { way: Draft; name: string; usual: string }) {
  const [typed, setPaper] = usePaper();
  const chosen = useDebounced(typed);
  const isUsual = !chosen.title && !chosen.date && !chosen.lowHigh;
  const printing = useJob(
    useCallback(async (watch: Watch) => showWay({ way: requestOf(way), paper: chosen }, watch), [way, chosen]),
    !isUsual,
  );
  const html = isUsual ? usual : printing.value?.sheetHtml;
  return (
    <Section title="The dealers' sheet">
      <div class="row">
        <Field label="Title" value={typed.title} onChange={(title) => setPaper({ ...typed, title })} />
        <Field label="Date" value={typed.date} placeholder="today" onChange={(date) => setPaper({ ...typed, date })} />
      </div>
      <Tick
        label="Say low hand and high hand"
        value={typed.lowHigh}
        onChange={(lowHigh) => setPaper({ ...typed, lowHigh })}
      />
      {html ? <Printed what="sheet" name={name} html={html} /> : <JobControl job={printing} verb="Make the sheet" />}
    </Section>
  );
}

/** A page to print, in a frame where no script can run. */
export function Printed({ what, name, html }: { what: string; name: string; html: string }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const address = useMemo(() => URL.createObjectURL(new Blob([html], { type: "text/html" })), [html]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <>
      <div class="row">
        <Button onPress={() => frame.current?.contentWindow?.print()}>Print the {what}</Button>
        <Button onPress={() => save(`${name}.html`, "text/html", html)}>Save the {what}</Button>
      </div>
      <iframe
        key={address}
        ref={frame}
        class="paper"
        title={`The ${what}`}
        sandbox="allow-same-origin allow-modals"
        src={address}
      />
    </>
  );
}
