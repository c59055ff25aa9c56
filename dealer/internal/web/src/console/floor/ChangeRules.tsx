import type { Table } from "../../api/types";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { updateTable } from "../api";
import { ask } from "../kit/Asking";
import { Tick } from "../kit/controls";
import { useDraft } from "../kit/drafts";
import type { Options } from "../types";
import { aboutStakes, Changed } from "./intents";
import { OptionFields, withPlainAmounts } from "./OptionFields";
import { preview } from "./Preview";
import { hasSideBets, SideBet, useSideBet } from "./SideBet";

const unedited: Options = {};

/** Only what was edited is sent, so that another operator's change to something else stands. */
export function ChangeRules({ table, wayReplaced }: { table: Table; wayReplaced: boolean }) {
  const { id, game, options: inForce, seats, players, changePending } = table;
  const [edits, setEdits] = useDraft(`table.${id}`, unedited);
  const [renewWay, setRenewWay] = useDraft(`table.${id}.renew-way`, false);
  const sideBet = useSideBet(`table.${id}`, table.currency);
  const shown = { ...inForce, ...edits };
  const edit = (values: Options) =>
    setEdits(Object.fromEntries(Object.entries(values).filter(([key, value]) => key in edits || value !== shown[key])));

  const typed = withPlainAmounts(game, edits, table);
  if (sideBet.words) typed["side-bets"] = sideBet.among(shown["side-bets"] ?? "");
  // The value in force is worth sending where it overrides a change that is waiting, or a preset.
  const changes = Object.entries(typed).filter(([key, value]) =>
    key === "preset" ? value : changePending || typed.preset || value !== (inForce[key] ?? ""),
  );
  if (renewWay && !changes.some(([key]) => key === "way")) changes.push(["way", inForce.way ?? ""]);

  const isReady = !sideBet.unpriced && (changes.length > 0 || !!sideBet.words);
  const isEdited = Object.keys(edits).length > 0 || renewWay || !!sideBet.upload;

  function clear() {
    setEdits(null);
    setRenewWay(null);
    sideBet.setUpload(undefined);
  }

  function change() {
    if (!isReady) return;
    const request = { options: Object.fromEntries(changes), payTables: sideBet.payTables };
    ask({
      title: `Change table ${id}?`,
      words: [
        typed.preset && `The preset ${typed.preset} sets those of its options that this table was never given.`,
        changePending && "This includes the change that is waiting.",
        sideBet.words,
        seats.length + players > 0 && aboutStakes,
      ],
      preview: (watch) => preview({ update: { ...request, tableId: id } }, watch),
      verb: "Change the rules",
      async act() {
        const response = await updateTable(id, request);
        clear();
        return <Changed response={response} done="has its new rules" />;
      },
    });
  }

  return (
    <>
      <OptionFields
        game={game}
        of={table}
        options={gameNamed(game)?.options ?? []}
        values={shown}
        onChange={edit}
        onEnter={change}
        changing
      />
      {(wayReplaced || renewWay) && (
        <Tick
          label={`Take up the way that is now installed as ${inForce.way ?? ""}`}
          value={renewWay}
          onChange={setRenewWay}
        />
      )}
      {hasSideBets(game) && <SideBet of={sideBet} />}
      <div class="row submit">
        <Button class="button primary" disabled={!isReady} onPress={change}>
          Review the changes
        </Button>
        {isEdited && <Button onPress={clear}>Undo edits</Button>}
      </div>
    </>
  );
}
