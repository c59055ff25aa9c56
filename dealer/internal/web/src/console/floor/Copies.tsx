import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { tally } from "../format";
import { link } from "../route";
import { may } from "../staff";
import { roundBefore } from "../records/numbering";
import type { Seating } from "../types";
import { Seats } from "./Seats";

/** A table may have a thousand copies, so few are drawn until more are asked for. */
const firstShown = 3;
const moreShown = 25;

export const includes = (words: (string | undefined)[], text: string) =>
  words.join("\n").toLowerCase().includes(text.trim().toLowerCase());

/** Whether the id of a table or a copy, or the name of someone who sits there, has some text. */
export const isFound = ({ table }: Seating, text: string) =>
  includes([table?.id, ...(table?.seats ?? []).map((seat) => seat.name)], text);

export const peopleAt = (seatings: Seating[]) => seatings.reduce((people, { sitters }) => people + sitters.length, 0);

/** A table's copies that are in use. If any has the text that is being looked for, the rest are left out. */
export function Copies({ copies, find = "" }: { copies: Seating[]; find?: string }) {
  const [most, setMost] = useState(firstShown);
  if (copies.length === 0) return null;
  const real = copies.filter(({ table }) => !table?.demo);
  const demos = copies.filter(({ table }) => table?.demo);
  const stopped = copies.filter((copy) => copy.stopped);
  const found = copies.filter((copy) => isFound(copy, find));
  const listed = (found.length > 0 ? found : copies).toSorted((a, b) => Number(b.stopped) - Number(a.stopped));
  const inUse = [
    real.length > 0 && `${tally(real.length, "copy", "copies")} in use, with ${tally(peopleAt(real), "player")}`,
    demos.length > 0 && `${tally(demos.length, "demo")}, with ${tally(peopleAt(demos), "player")}`,
    stopped.length > 0 && `${stopped.length} stopped`,
  ];
  return (
    <div class="copies">
      <p class="fine">{inUse.filter(Boolean).join(" · ")}</p>
      {listed.slice(0, most).map((copy) => (
        <Copy key={copy.table?.id} copy={copy} />
      ))}
      {listed.length > most && (
        <Button class="button small" onPress={() => setMost(most + moreShown)}>
          Show more of the other {(listed.length - most).toLocaleString("en-US")}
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
      <Seats seating={copy} />
    </section>
  );
}
