import { useState } from "preact/hooks";
import { allGames, gameNamed, gameTitle } from "../../state/games";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { titled } from "../../words";
import { createTable } from "../api";
import { ask } from "../kit/Asking";
import { Heading, Section, Select } from "../kit/controls";
import { link } from "../route";
import type { Options } from "../types";
import { Changed } from "./intents";
import { OptionFields, withPlainAmounts, spoken } from "./OptionFields";
import { hasSideBets, SideBet, useSideBet } from "./SideBet";

export function OpenTable() {
  const [id, setId] = useState("");
  const [game, setGame] = useState(allGames()[0]?.name ?? "");
  const [values, setValues] = useState<Options>({});
  const sideBet = useSideBet();

  function open() {
    const tableId = id.trim();
    const typed = { ...withPlainAmounts(game, values), "side-bets": sideBet.among(values["side-bets"]?.trim() ?? "") };
    const given = Object.entries(typed).filter(([, value]) => value);
    ask({
      title: `Open table ${tableId}?`,
      words: [
        `Players can sit down to ${gameTitle(game)} at once. A table's id and game can never be changed.`,
        ...given.map(([key, value]) => `${titled(key)}: ${spoken(value)}`),
        sideBet.words,
      ],
      verb: "Open it",
      ifLost: "See whether the table is on the floor.",
      async act() {
        const response = await createTable({
          tableId,
          game,
          options: Object.fromEntries(given),
          payTables: sideBet.payTables,
        });
        location.hash = link(`floor/${tableId}`);
        return <Changed response={response} done="is open" />;
      },
    });
  }

  return (
    <>
      <Heading title="Open a table" />
      <Section title="The table">
        <div class="options">
          <div>
            <Field label="Id" value={id} onChange={setId} placeholder="such as pit-4" />
            <p class="fine">Up to 40 lower-case letters, digits and hyphens.</p>
          </div>
          <div>
            <Select
              label="Game"
              value={game}
              choices={allGames().map(({ name, title }) => [name, title])}
              onChange={(name) => {
                setGame(name);
                setValues({});
                sideBet.setUpload(undefined);
              }}
            />
            <p class="fine">{gameNamed(game)?.summary}</p>
          </div>
        </div>
      </Section>
      <Section title="Options">
        <OptionFields game={game} options={gameNamed(game)?.options ?? []} values={values} onChange={setValues} />
        {hasSideBets(game) && <SideBet of={sideBet} />}
      </Section>
      <div class="row submit">
        <Button class="button primary" disabled={!id.trim() || sideBet.unpriced} onPress={open}>
          Open the table
        </Button>
        {!id.trim() && <span class="fine">It needs an id.</span>}
      </div>
    </>
  );
}
