import { Button } from "../../ui/Button";
import { tally } from "../format";
import { ask } from "../kit/Asking";
import { discard, takeUp, useDesk } from "./draft";

/** The drafts that other ways have taken the place of. */
export function Aside() {
  const { aside } = useDesk();
  if (aside.length === 0) return null;
  return (
    <section class="group" aria-label="Drafts set aside">
      <h3>Drafts set aside</h3>
      {aside.map((earlier, i) => {
        const lines = "text" in earlier.way ? earlier.way.text.trim().split("\n") : [];
        const title = `${lines[0]?.slice(0, 60) ?? ""} (${tally(lines.length, "line")})`;
        const askToDiscard = () =>
          ask({
            title: "Discard the draft?",
            words: [title, "It cannot be brought back."],
            verb: "Discard it",
            act() {
              discard(earlier);
              return Promise.resolve("The draft is discarded.");
            },
          });
        return (
          <div key={i} class="row">
            <span class="fine">{title}</span>
            <div class="row">
              <Button class="button small" label={`Take up ${title}`} onPress={() => takeUp(earlier)}>
                Take it up
              </Button>
              <Button class="button small" label={`Discard ${title}`} onPress={askToDiscard}>
                Discard
              </Button>
            </div>
          </div>
        );
      })}
    </section>
  );
}
