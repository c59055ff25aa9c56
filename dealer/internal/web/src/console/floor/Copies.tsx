import { Button } from "../../ui/Button";
import { fold } from "../fold";
import { tally } from "../format";
import { link } from "../route";
import { may } from "../staff";
import { roundBefore } from "../records/numbering";
import type { Seating } from "../types";
import { Seats } from "./Seats";
import { Waiting } from "./Waiting";

export const includes = (words: (string | undefined)[], text: string) =>
  words.some((one) => fold(one ?? "").includes(fold(text)));

/** Whether the id of a table or a copy, or the name of someone who sits there, has some text. */
export const isFound = ({ table }: Seating, text: string) =>
  includes([table?.id, ...(table?.seats ?? []).map((seat) => seat.name)], text);

/** Those of a table's copies in use that the dealer sent, and a count of them all. */
export function Copies({ of: { copies, copyCounts: counts }, onMore }: { of: Seating; onMore: () => void }) {
  if (!counts) return null;
  const inUse = [
    counts.copies > 0 && `${tally(counts.copies, "copy", "copies")} in use, with ${tally(counts.players, "player")}`,
    counts.demos > 0 && `${tally(counts.demos, "demo")}, with ${tally(counts.demoPlayers, "player")}`,
    counts.stopped > 0 && `${counts.stopped} stopped`,
  ];
  return (
    <div class="copies">
      <p class="fine">{inUse.filter(Boolean).join(" · ")}</p>
      {copies.map((copy) => (
        <Copy key={copy.table?.id} copy={copy} />
      ))}
      {counts.more > 0 && (
        <Button class="button small" onPress={onMore}>
          Show more of the other {counts.more.toLocaleString("en-US")}
        </Button>
      )}
    </div>
  );
}

function Copy({ copy }: { copy: Seating }) {
  const id = copy.table?.id ?? "";
  const lastRound = roundBefore(copy, Number(copy.round));
  return (
    <section aria-label={id}>
      <div class="heading">
        <h4>{id}</h4>
        {copy.table?.demo && <span class="badge">Demo: play money</span>}
        {copy.stopped && <span class="badge stopped">Stopped</span>}
        {may("audit") && lastRound > 0 && (
          <a class="fine" href={link("rounds", { table: id, round: String(lastRound) })}>
            Last round
          </a>
        )}
      </div>
      <Waiting at={copy} />
      <Seats seating={copy} />
    </section>
  );
}
