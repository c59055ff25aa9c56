import { useState } from "preact/hooks";
import type { Table } from "../../api/types";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { titled } from "../../words";
import { updateTable } from "../api";
import { ask } from "../kit/Asking";
import { Tick } from "../kit/controls";
import type { Options } from "../types";
import { aboutStakes, Changed } from "./intents";
import { OptionFields, withPlainAmounts, spoken } from "./OptionFields";
import { hasSideBets, SideBet, useSideBet } from "./SideBet";

/** Only what was edited is sent, so that another operator's change to something else stands. */
export function ChangeRules({ table }: { table: Table }) {
  const { id, game, options: inForce, seats, players, changePending } = table;
  const [edits, setEdits] = useState<Options>({});
  const [renewWay, setRenewWay] = useState(false);
  const sideBet = useSideBet(table.currency);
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

  function inWords(key: string, value: string): string {
    if (key === "preset") return `Preset: ${value}. It sets those of its options that this table was never given.`;
    if (value === inForce[key])
      return `${titled(key)}: ${spoken(value)}${key === "way" ? ", as it is installed now" : ""}`;
    return `${titled(key)}: from ${spoken(inForce[key] ?? "") || "none"} to ${spoken(value) || "its default"}`;
  }

  function change() {
    ask({
      title: `Change table ${id}?`,
      words: [
        ...changes.map(([key, value]) => inWords(key, value)),
        sideBet.words,
        seats.length + players > 0 && aboutStakes,
      ],
      verb: "Change the rules",
      async act() {
        const response = await updateTable(id, { options: Object.fromEntries(changes), payTables: sideBet.payTables });
        setEdits({});
        setRenewWay(false);
        sideBet.setUpload(undefined);
        // One option can move others, as a preset or a variant does.
        const moved = Object.entries(response.table?.options ?? {}).filter(([key, value]) => value !== inForce[key]);
        return (
          <>
            <Changed response={response} done="has its new rules" />
            {moved.map(([key, value]) => (
              <p key={key}>{inWords(key, value)}</p>
            ))}
          </>
        );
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
        changing
      />
      {inForce.way && (
        <Tick
          label="Take up the way again, if it has been installed anew since"
          value={renewWay}
          onChange={setRenewWay}
        />
      )}
      {hasSideBets(game) && <SideBet of={sideBet} />}
      <div class="row submit">
        <Button
          class="button primary"
          disabled={sideBet.unpriced || (changes.length === 0 && !sideBet.words)}
          onPress={change}
        >
          Review the changes
        </Button>
      </div>
    </>
  );
}
