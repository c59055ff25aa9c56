import { allGames, gameNamed, gameTitle } from "../../state/games";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { createTable } from "../api";
import { ownCurrency } from "../currencies";
import { ask } from "../kit/Asking";
import { Heading, Section, Select } from "../kit/controls";
import { useDraft } from "../kit/drafts";
import { link } from "../route";
import type { Options } from "../types";
import { Changed } from "./intents";
import { OptionFields, withPlainAmounts } from "./OptionFields";
import { preview } from "./Preview";
import { hasSideBets, SideBet, useSideBet } from "./SideBet";

const blank = { id: "", game: "", currency: "", options: {} as Record<string, Options | undefined> };

export function OpenTable() {
  // Each game keeps its own options, so that a look at another loses none.
  const [form, setForm] = useDraft("open", blank);
  const { id, currency: typedCurrency } = form;
  const game = form.game || (allGames()[0]?.name ?? "");
  const values = form.options[game] ?? {};
  const own = ownCurrency().currency;
  const currency = typedCurrency.trim().toUpperCase() || own;
  const sideBet = useSideBet(`open.${game}`, currency);
  const isReady = !!id.trim() && !sideBet.unpriced;

  function clear() {
    setForm(null);
    sideBet.setUpload(undefined);
  }

  function open() {
    if (!isReady) return;
    const tableId = id.trim();
    const typed = {
      ...withPlainAmounts(game, values, { currency }),
      "side-bets": sideBet.among(values["side-bets"]?.trim() ?? ""),
    };
    const options = Object.fromEntries(Object.entries(typed).filter(([, value]) => value));
    const request = { tableId, game, currency, options, payTables: sideBet.payTables };
    ask({
      title: `Open table ${tableId}?`,
      words: [
        `Players can sit down to ${gameTitle(game)} at once. A table's id and game can never be changed.`,
        currency && `It plays in ${currency}, which can never be changed either.`,
        sideBet.words,
      ],
      preview: (watch) => preview({ create: request }, watch),
      verb: "Open it",
      ifLost: "See whether the table is on the floor.",
      async act() {
        const response = await createTable(request);
        location.hash = link(`floor/${tableId}`);
        clear();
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
            <Field
              label="Id"
              value={id}
              onChange={(typed) => setForm({ ...form, id: typed })}
              onEnter={open}
              placeholder="such as pit-4"
            />
            <p class="fine">Up to 40 lower-case letters, digits and hyphens.</p>
          </div>
          <div>
            <Select
              label="Game"
              value={game}
              choices={allGames().map(({ name, title }) => [name, title])}
              onChange={(name) => setForm({ ...form, game: name })}
            />
            <p class="fine">{gameNamed(game)?.summary}</p>
          </div>
          {own && (
            <div>
              <Field
                label="Currency"
                value={typedCurrency}
                onChange={(typed) => setForm({ ...form, currency: typed })}
                onEnter={open}
                placeholder={`Default: ${own}`}
              />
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
          onChange={(typed) => setForm({ ...form, options: { ...form.options, [game]: typed } })}
          onEnter={open}
        />
        {hasSideBets(game) && <SideBet of={sideBet} />}
      </Section>
      <div class="row submit">
        <Button class="button primary" disabled={!isReady} onPress={open}>
          Open the table
        </Button>
        {(form !== blank || sideBet.upload) && <Button onPress={clear}>Clear the form</Button>}
        {!id.trim() && <span class="fine">It needs an id.</span>}
      </div>
    </>
  );
}
