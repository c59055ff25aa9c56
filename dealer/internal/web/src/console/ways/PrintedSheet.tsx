import { useEffect, useMemo, useRef } from "preact/hooks";
import { Button } from "../../ui/Button";
import { save } from "../../ui/save";
import { Section } from "../kit/controls";

/** The page that "paigow way show --html" writes, in a frame where no script can run. */
export function PrintedSheet({ name, html }: { name: string; html: string }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const address = useMemo(() => URL.createObjectURL(new Blob([html], { type: "text/html" })), [html]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <Section title="The dealers' sheet">
      <div class="row">
        <Button onPress={() => frame.current?.contentWindow?.print()}>Print the sheet</Button>
        <Button onPress={() => save(`${name}.html`, "text/html", html)}>Save the sheet</Button>
      </div>
      <iframe
        key={address}
        ref={frame}
        class="paper"
        title="The sheet"
        sandbox="allow-same-origin allow-modals"
        src={address}
      />
    </Section>
  );
}
