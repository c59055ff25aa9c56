import { useState } from "preact/hooks";
import { allGames, gameNamed, gameTitle } from "../../state/games";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { titled } from "../../words";
import { createTable } from "../api";
import { ownCurrency } from "../currencies";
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
  const [typedCurrency, setCurrency] = useState("");
  const own = ownCurrency().currency;
  const currency = typedCurrency.trim().toUpperCase() || own;
  const sideBet = useSideBet(currency);

  function open() {
    const tableId = id.trim();
    const typed = {
      ...withPlainAmounts(game, values, { currency }),
      "side-bets": sideBet.among(values["side-bets"]?.trim() ?? ""),
    };
    const given = Object.entries(typed).filter(([, value]) => value);
    ask({
      title: `Open table ${tableId}?`,
      words: [
        `Players can sit down to ${gameTitle(game)} at once. A table's id and game can never be changed.`,
        currency && `It plays in ${currency}, which can never be changed either.`,
        ...given.map(([key, value]) => `${titled(key)}: ${spoken(value)}`),
        sideBet.words,
      ],
      verb: "Open it",
      ifLost: "See whether the table is on the floor.",
      async act() {
        const response = await createTable({
          tableId,
          game,
          currency,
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
          {own && (
            <div>
              <Field label="Currency" value={typedCurrency} onChange={setCurrency} placeholder={`Default: ${own}`} />
              <p class="fine">
                An ISO 4217 code, such as HKD. The amounts below are in it, and only its players see the table.
              </p>
            </div>
          )}
        </div>
      </Section>
      <Section title="Options">
        <OptionFields
          game={game}
          of={{ currency }}
          options={gameNamed(game)?.options ?? []}
          values={values}
          onChange={setValues}
        />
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
