import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { installWay } from "../api";
import { ask, Warnings } from "../kit/Asking";
import { Section } from "../kit/controls";
import { base64 } from "./draft";

interface Props {
  game: string;
  text: string;
  ownName: string;
  known: { name: string; installed: boolean }[];
}

export function Install({ game, text, ownName, known }: Props) {
  const [typed, setTyped] = useState(
    ownName === "unnamed"
      ? ""
      : ownName
          .toLowerCase()
          .replace(/[^a-z0-9]+/g, "-")
          .slice(0, 40),
  );
  const name = typed.trim();
  const install = () =>
    ask({
      title: `Install ${name}?`,
      words: [
        known.some((way) => way.installed && way.name === name) &&
          "This replaces the way that is installed under that name.",
        "No table changes. To deal by it, change a table on the floor and choose it as the way.",
      ],
      verb: "Install it",
      ifLost: "Look for it under Start from.",
      async act() {
        const { warnings } = await installWay(name, { game, source: base64(text) });
        return (
          <>
            <p>The way {name} is installed.</p>
            <Warnings warnings={warnings} />
          </>
        );
      },
    });
  return (
    <Section title="Install">
      <div class="row">
        <Field label="Name that tables will use" value={typed} onChange={setTyped} />
        <Button class="button primary" disabled={!name} onPress={install}>
          Install the way
        </Button>
      </div>
    </Section>
  );
}
