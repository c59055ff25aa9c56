import { useEffect, useRef } from "preact/hooks";
import { Notice } from "../../ui/Notice";
import type { WayFault } from "../types";

interface Props {
  text: string;
  fault?: WayFault;
  onChange: (text: string) => void;
}

const example = `Paste YAML rules or a CSV table here, or upload either, or a workbook.`;

/** A way's text with its lines numbered, and the faulty one marked. */
export function Editor({ text, fault, onChange }: Props) {
  const lines = Math.max(8, text.split(/\r\n?|\n/).length + 1);
  const pane = useRef<HTMLDivElement>(null);
  const mark = useRef<HTMLElement>(null);
  useEffect(() => {
    // The text must not move under someone who is typing.
    if (!pane.current || !mark.current || pane.current.contains(document.activeElement)) return;
    pane.current.scrollTop = mark.current.offsetTop - pane.current.clientHeight / 2;
  }, [fault]);
  return (
    <>
      <div class="editor" ref={pane}>
        <pre aria-hidden="true">{Array.from({ length: lines }, (_, i) => i + 1).join("\n")}</pre>
        {!!fault?.line && <mark ref={mark} data-line={fault.line} style={{ "--line": fault.line }} />}
        <textarea
          aria-label="The way's text"
          aria-invalid={!!fault}
          rows={lines}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          placeholder={example}
          value={text}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </div>
      <Notice error={fault?.message} />
    </>
  );
}
