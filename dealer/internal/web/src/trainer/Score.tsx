import { Hands } from "../pieces/Piece";
import type { Sitting } from "../state/drill";
import { gameTitle } from "../state/games";
import { Button } from "../ui/Button";
import { count } from "../words";
import { RuleWords } from "./Question";

/** A finished test, rule by rule, for the screen and for paper. */
export function Score({ sat }: { sat: Sitting }) {
  const { drill, marks, began = 0, ended = 0, minutes = 0 } = sat;
  const answers = drill.questions.map((question, i) => ({ ...question, mark: marks[i] }));
  const rows = drill.rules.map((rule) => {
    const asked = answers.filter((answer) => answer.rule === rule.number);
    return {
      rule,
      asked: asked.length,
      right: asked.filter(({ mark }) => mark).length,
      mistake: asked.find(({ mark }) => mark === false),
    };
  });
  const seconds = Math.round((ended - began) / 1000);
  const facts = {
    Dealer: sat.name,
    "House way": `${drill.way} (${gameTitle(drill.game)})`,
    Date: new Date(began).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" }),
    Time: `${Math.floor(seconds / 60)} min ${seconds % 60} s, of ${count(minutes, "minute")}`,
    "Rules right": `${rows.filter(({ asked, right }) => right === asked).length} of ${rows.length}`,
    "Hands right": `${marks.filter(Boolean).length} of ${answers.length}, with ${answers.length - marks.length} not reached`,
  };
  return (
    <section class="panel test-score">
      <h1>House way test</h1>
      <dl>
        {Object.entries(facts).map(([label, fact]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{fact}</dd>
          </div>
        ))}
      </dl>
      <Button class="button primary" onPress={() => print()}>
        Print the score
      </Button>
      <table>
        <thead>
          <tr>
            <th>Rule</th>
            <th>Score</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ rule, asked, right, mistake }) => (
            <tr key={rule.number}>
              <td>
                <RuleWords rule={rule} />
                {mistake && <Hands setting={mistake.setting} />}
              </td>
              <td class={right < asked ? "loss" : "gain"}>
                {right} of {asked}
                {right < asked && <small>{mistake ? "Missed" : "Not reached"}</small>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
