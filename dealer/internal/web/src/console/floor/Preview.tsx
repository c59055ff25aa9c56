// What a table's form would change, as the dealer works it out.
import { named, titled } from "../../words";
import { previewTable, type Watch } from "../api";
import { percent } from "../format";
import { Warnings } from "../kit/Asking";
import type { BetEdge, operator as pb, TermChange } from "../types";
import { spoken } from "./OptionFields";

/** A term is an option's key, or a side bet and one of its lines with a slash between. */
function termInWords(term: string): string {
  const [key = "", ...line] = term.split("/");
  return line.length > 0 ? `${named(key)}, ${line.join("/")}` : titled(key);
}

export function TermChanges({ changes }: { changes: TermChange[] }) {
  if (changes.length === 0) return null;
  return (
    <ul class="changes">
      {changes.map(({ term, from, to }) => (
        <li key={term}>
          {termInWords(term)}: from {spoken(from) || "none"} to <strong>{spoken(to) || "none"}</strong>
        </li>
      ))}
    </ul>
  );
}

function edgeInWords({ sideBet, houseEdge, against }: BetEdge, before: BetEdge[]): string {
  if (houseEdge === undefined) return "House edge: not counted for this way. The Ways screen can count it.";
  const was = before.find((one) => one.sideBet === sideBet)?.houseEdge;
  let figure = percent(houseEdge);
  if (was !== undefined) figure = percent(was) === figure ? `${figure}, as now` : `from ${percent(was)} to ${figure}`;
  return sideBet ? `Edge on ${named(sideBet)}: ${figure}` : `House edge: ${figure}, against ${against}`;
}

/** For the question that is asked before a table is opened or changed. */
export async function preview(request: pb.PreviewTableRequestJson, watch: Watch) {
  const { changes, edges, edgesBefore, warnings } = await previewTable(request, watch);
  const [some, none] = request.create
    ? ["It differs from the game's defaults in these:", "It has the game's defaults."]
    : ["These will differ from the rules in force:", "Nothing will differ from the rules in force."];
  return (
    <>
      <p>{changes.length > 0 ? some : none}</p>
      <TermChanges changes={changes} />
      {edges.length > 0 && (
        <ul class="changes" aria-label="Edges">
          {edges.map((edge) => (
            <li key={edge.sideBet}>{edgeInWords(edge, edgesBefore)}</li>
          ))}
        </ul>
      )}
      <Warnings warnings={warnings} />
    </>
  );
}
