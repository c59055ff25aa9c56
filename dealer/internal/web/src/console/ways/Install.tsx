import { Refusal } from "../../api/http";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { installWay } from "../api";
import { ask, Warnings } from "../kit/Asking";
import { Section } from "../kit/controls";
import { encoded, nameAs, reread, useDesk } from "./draft";

interface Props {
  game: string;
  text: string;
  /** The way as the dealer read it. */
  shown: { name: string; base: string; baseDigest: string };
  known: { name: string; installed: boolean }[];
}

const tableNameOf = (name: string) => (name.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 40);

/** When the way that it extends has been replaced, its figures are worked out anew. */
function rereadIfStale(error: unknown): never {
  if (error instanceof Refusal && error.reason === "STALE_MOVE") reread();
  throw error;
}

export function Install({ game, text, shown: { name: ownName, base, baseDigest }, known }: Props) {
  const typed = useDesk().own.installAs ?? (ownName === "unnamed" ? "" : tableNameOf(ownName));
  const name = typed.trim();
  const install = () =>
    ask({
      title: `Install ${name}?`,
      words: [
        known.some((way) => way.installed && way.name === name) &&
          "This replaces the way that is installed under that name.",
        name === base &&
          "That is the way it extends. Hands will be set as priced here, but that way's text is lost, and later sheets will lack its wording. Another name keeps it.",
        "No table changes. To deal by it, change a table on the floor and choose it as the way.",
      ],
      verb: "Install it",
      ifLost: "Look for it under Start from.",
      async act() {
        const { warnings } = await installWay(name, { game, source: encoded(text), baseDigest }).catch(rereadIfStale);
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
        <Field label="Name that tables will use" value={typed} onChange={nameAs} onEnter={() => name && install()} />
        <Button class="button primary" disabled={!name} onPress={install}>
          Install the way
        </Button>
      </div>
    </Section>
  );
}
