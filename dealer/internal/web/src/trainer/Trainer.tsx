import { useCallback, useState } from "preact/hooks";
import { dealHolding, drawDrill, listWays, valueSettings } from "../api/advisor";
import type { SettingValue } from "../api/types";
import { Chart } from "../banked/Chart";
import { piecesAt, Splitter } from "../banked/Splitter";
import { hasHand } from "../pieces/holding";
import { useLoad } from "../state/async";
import { notebook } from "../state/session";
import { stored, useStore } from "../state/store";
import { Button } from "../ui/Button";
import { DrillSetup } from "../ui/DrillSetup";
import { useLanding } from "../ui/focus";
import { Loading } from "../ui/Notice";
import { titled } from "../words";
import { costOf, percent, Review } from "./Review";

const blank = { hands: 0, best: 0, streak: 0, cost: 0 };
const scores = notebook<typeof blank>("trainer", 20);

const usual = { game: "tiles", ways: {} as Record<string, string | undefined>, banking: false };
const preferences = stored("trainer-settings", usual);

/** Deals holdings to practise on, and keeps the score. The score and the settings are shared with other tabs. */
export function Trainer() {
  const chosen = useStore(preferences);
  const { game, banking } = chosen;
  const choose = (change: Partial<typeof usual>) => preferences.set({ ...chosen, ...change });
  const ways = useLoad(useCallback(() => listWays(game), [game])).value?.ways;
  // A way that was chosen on an earlier visit may be installed no longer.
  const way = ways?.find(({ name }) => name === chosen.ways[game])?.name ?? "";
  const [nth, setNth] = useState(0);
  useStore(scores.pages);
  const score = scores.get(game) ?? blank;
  const mark = (cost: number) =>
    scores.set(game, {
      hands: score.hands + 1,
      best: score.best + (cost ? 0 : 1),
      streak: cost ? 0 : score.streak + 1,
      cost: score.cost + cost,
    });

  const figures = {
    Hands: score.hands,
    "Best play": score.hands ? percent(score.best / score.hands, 0) : "–",
    Streak: score.streak,
    "Cost a hand": score.hands ? percent(score.cost / score.hands) : "–",
  };
  return (
    <div class="page trainer">
      <div class="table-bar">
        <div>
          <h1>Trainer</h1>
          <span>Find the best play</span>
        </div>
        <Chart game={game} />
      </div>
      <Exercise
        key={`${game} ${nth}`}
        game={game}
        way={way}
        banking={banking}
        onAnswer={mark}
        onNext={() => setNth(nth + 1)}
      />
      <aside class="panel" aria-label="Your score">
        <dl class="figures">
          {Object.entries(figures).map(([label, figure]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <label class="field">
          <span>The game</span>
          <select value={game} onChange={(event) => choose({ game: event.currentTarget.value })}>
            <option value="tiles">Pai Gow</option>
            <option value="poker">Pai Gow Poker</option>
          </select>
        </label>
        <label class="field">
          <span>The house way</span>
          <select
            value={way || ways?.[0]?.name}
            onChange={(event) => choose({ ways: { ...chosen.ways, [game]: event.currentTarget.value } })}
          >
            {ways?.map(({ name }) => (
              <option key={name} value={name}>
                {titled(name)}
              </option>
            ))}
          </select>
        </label>
        <label class="tick">
          <input type="checkbox" checked={banking} onChange={() => choose({ banking: !banking })} />I am the banker, and
          take the copies
        </label>
        <Button onPress={() => scores.set(game, blank)}>Reset the score</Button>
        <h2>Deal by the house way</h2>
        <DrillSetup draw={(rounds) => drawDrill({ game, way, rounds })} page="#/drill" />
      </aside>
    </div>
  );
}

interface ExerciseProps {
  game: string;
  way: string;
  banking: boolean;
  onAnswer: (cost: number) => void;
  onNext: () => void;
}

function Exercise({ game, way, banking, onAnswer, onNext }: ExerciseProps) {
  const dealt = useLoad(useCallback(() => dealHolding(game), [game]));
  const holding = dealt.value?.holding;
  const valued = useLoad(
    useCallback(
      async () => holding && valueSettings({ game, holding, banking, way: way ? { name: way } : undefined }),
      [game, holding, way, banking],
    ),
  );
  const [picked, setPicked] = useState<number[]>([]);
  // The verdict is kept as it was given. Another way or role counts from the next hand.
  const [verdict, setVerdict] = useState<{ settings: SettingValue[]; chosen: SettingValue; terms: string }>();
  const terms = `${way} ${banking}`;
  const landing = useLanding<HTMLElement>();

  const settings = valued.value?.settings;
  const chosen = holding && settings?.find(({ setting }) => hasHand(setting, piecesAt(holding, picked)));
  const answer = (all: SettingValue[], own: SettingValue) => {
    setVerdict({ settings: all, chosen: own, terms });
    onAnswer(costOf(all, own));
  };
  return (
    <section class="exercise cloth" aria-label="The holding" tabIndex={-1} ref={landing}>
      {verdict ? (
        <>
          <Review settings={verdict.settings} chosen={verdict.chosen} />
          {verdict.terms !== terms && <p class="fine">Your new settings count from the next hand.</p>}
          <Button key="next" class="button primary" landing onPress={onNext}>
            Next hand
          </Button>
        </>
      ) : !holding || !settings ? (
        <Loading of={holding ? valued : dealt} />
      ) : (
        <>
          <Splitter holding={holding} picked={picked} onPick={setPicked} setting={chosen?.setting} />
          {picked.length === 2 && !chosen && <p role="alert">That is a foul: the front would outrank the rear.</p>}
          <Button
            key="set"
            class="button primary"
            disabled={!chosen}
            onPress={() => chosen && answer(settings, chosen)}
          >
            Set hands
          </Button>
        </>
      )}
    </section>
  );
}
