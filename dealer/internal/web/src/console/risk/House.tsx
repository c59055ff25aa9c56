import { useCallback, useState } from "preact/hooks";
import { gameNamed, gameTitle } from "../../state/games";
import { Field } from "../../ui/Field";
import { titled } from "../../words";
import { simulateHouse, type Watch } from "../api";
import { OptionFields, withPlainAmounts } from "../floor/OptionFields";
import { Section, Select, Tick } from "../kit/controls";
import { JobControl, useJob } from "../kit/Job";
import type { Options } from "../types";
import { requireNumber, type Props } from "./question";
import { Results } from "./Results";

/** The options that a manager would weigh in money. */
const tried = ["commission", "commission-step", "fee", "variant", "way", "side-bets"];

export function House({ tables, currency, players }: Props) {
  const [game, setGame] = useState("");
  const [hours, setHours] = useState("8");
  const [key, setKey] = useState("");
  const [changes, setChanges] = useState<Options>({});
  const [nobodyBanks, setNobodyBanks] = useState(false);
  const games = [...new Set(tables.map((table) => table.game))];
  const chosen = game ? [game] : games;
  const gameWith = (key: string) => chosen.find((name) => gameNamed(name)?.options.some((one) => one.key === key));
  // A way or a side bet belongs to one game.
  const keys = tried.filter((key) => gameWith(key) && (chosen.length === 1 || !["way", "side-bets"].includes(key)));
  const optionGame = gameWith(key) ?? "";
  const job = useJob(
    useCallback(
      async (watch: Watch) =>
        simulateHouse(
          {
            tableIds: game ? tables.filter((table) => table.game === game).map(({ id }) => id) : [],
            currency,
            players: players(),
            hours: requireNumber("the hours", hours),
            changes: withPlainAmounts(optionGame, changes, { currency }),
            nobodyBanks,
          },
          watch,
        ),
      [tables, currency, game, players, hours, optionGame, changes, nobodyBanks],
    ),
  );
  function chooseOption(key: string) {
    setKey(key);
    setChanges(key ? { [key]: "" } : {});
  }
  function chooseGame(game: string) {
    setGame(game);
    chooseOption("");
  }
  return (
    <Section title="The house's risk">
      <div class="row">
        <Select
          label="Tables"
          value={game}
          onChange={chooseGame}
          choices={["", ...games].map((name) => [name, name ? gameTitle(name) : "All that are open"])}
        />
        <Field
          label="Hours in a period"
          value={hours}
          onChange={setHours}
          onEnter={job.start}
          placeholder="720 for a month"
        />
        <Select
          label="Compare with another"
          value={key}
          onChange={chooseOption}
          choices={["", ...keys].map((one) => [one, one ? titled(one) : "No comparison"])}
        />
      </div>
      {key && (
        <OptionFields
          game={optionGame}
          of={{ currency }}
          options={gameNamed(optionGame)?.options.filter((one) => one.key === key) ?? []}
          values={changes}
          onChange={setChanges}
          onEnter={job.start}
        />
      )}
      <Tick label="Nobody banks, even where players may" value={nobodyBanks} onChange={setNobodyBanks} />
      <JobControl job={job} verb="Simulate the house" />
      {job.value?.house && <Results of={{ currency }} now={job.value.house} changed={job.value.changed} />}
    </Section>
  );
}
