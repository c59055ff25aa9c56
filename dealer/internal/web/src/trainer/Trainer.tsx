import { useCallback, useState } from "preact/hooks";
import { dealHolding, drawDrill, getChart, listWays, valueSettings } from "../api/advisor";
import type { SettingValue } from "../api/types";
import { Chart } from "../banked/Chart";
import { piecesAt, Splitter } from "../banked/Splitter";
import { wayName } from "../language/codes";
import { t } from "../language/say";
import { hasHand } from "../pieces/holding";
import { useLoad } from "../state/async";
import { notebook } from "../state/session";
import { stored, useStore } from "../state/store";
import { Button } from "../ui/Button";
import { DrillSetup } from "../ui/DrillSetup";
import { useLanding } from "../ui/focus";
import { Loading } from "../ui/Notice";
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
  const listing = useLoad(useCallback(() => listWays(game), [game]));
  const ways = listing.value?.ways;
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
    [t("Hands")]: score.hands,
    [t("Best play")]: score.hands ? percent(score.best / score.hands, 0) : "–",
    [t("Streak")]: score.streak,
    [t("Cost a hand")]: score.hands ? percent(score.cost / score.hands) : "–",
  };
  return (
    <div class="page trainer">
      <div class="table-bar">
        <div>
          <h1>{t("Trainer")}</h1>
          <span>{t("Find the best play")}</span>
        </div>
        <Chart game={game} />
      </div>
      <Exercise
        key={`${game} ${nth}`}
        game={game}
        way={ways || listing.error ? way : undefined}
        banking={banking}
        onAnswer={mark}
        onNext={() => setNth(nth + 1)}
      />
      <aside class="panel" aria-label={t("Your score")}>
        <dl class="figures">
          {Object.entries(figures).map(([label, figure]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <label class="field">
          <span>{t("The game")}</span>
          <select value={game} onChange={(event) => choose({ game: event.currentTarget.value })}>
            <option value="tiles">{t("Pai Gow")}</option>
            <option value="poker">{t("Pai Gow Poker")}</option>
          </select>
        </label>
        <label class="field">
          <span>{t("The house way")}</span>
          <select
            value={way || ways?.[0]?.name}
            onChange={(event) => choose({ ways: { ...chosen.ways, [game]: event.currentTarget.value } })}
          >
            {ways?.map(({ name }) => (
              <option key={name} value={name}>
                {wayName(name)}
              </option>
            ))}
          </select>
        </label>
        <label class="tick">
          <input type="checkbox" checked={banking} onChange={() => choose({ banking: !banking })} />
          {t("I am the banker, and take the copies")}
        </label>
        <Button onPress={() => scores.set(game, blank)}>{t("Reset the score")}</Button>
        <h2>{t("Deal by the house way")}</h2>
        <DrillSetup
          draw={(rounds) => drawDrill({ game, way, rounds })}
          page="#/drill"
          englishFaces={async () => (await getChart("tiles", "en")).tiles}
        />
      </aside>
    </div>
  );
}

interface ExerciseProps {
  game: string;
  /** It is not known until the ways have been listed. To value the hand by another first would keep the dealer busy. */
  way?: string;
  banking: boolean;
  onAnswer: (cost: number) => void;
  onNext: () => void;
}

function Exercise({ game, way, banking, onAnswer, onNext }: ExerciseProps) {
  const dealt = useLoad(useCallback(() => dealHolding(game), [game]));
  const holding = dealt.value?.holding;
  const valued = useLoad(
    useCallback(
      async () =>
        holding && way !== undefined
          ? valueSettings({ game, holding, banking, way: way ? { name: way } : undefined })
          : undefined,
      [game, holding, way, banking],
    ),
  );
  const [picked, setPicked] = useState<number[]>([]);
  // The verdict is kept as it was given. Another way or role counts from the next hand.
  const [verdict, setVerdict] = useState<{ settings: SettingValue[]; chosen: SettingValue; terms: string }>();
  const terms = `${way ?? ""} ${banking}`;
  const landing = useLanding<HTMLElement>();

  const settings = valued.value?.settings;
  const chosen = holding && settings?.find(({ setting }) => hasHand(setting, piecesAt(holding, picked)));
  const answer = (all: SettingValue[], own: SettingValue) => {
    setVerdict({ settings: all, chosen: own, terms });
    onAnswer(costOf(all, own));
  };
  return (
    <section class="exercise cloth" aria-label={t("The holding")} tabIndex={-1} ref={landing}>
      {verdict ? (
        <>
          <Review settings={verdict.settings} chosen={verdict.chosen} />
          {verdict.terms !== terms && <p class="fine">{t("Your new settings count from the next hand.")}</p>}
          <Button key="next" class="button primary" landing onPress={onNext}>
            {t("Next hand")}
          </Button>
        </>
      ) : !holding || !settings ? (
        <Loading of={holding ? valued : dealt} />
      ) : (
        <>
          <Splitter holding={holding} picked={picked} onPick={setPicked} setting={chosen?.setting} />
          {picked.length === 2 && !chosen && (
            <p role="alert">{t("That is a foul: the front would outrank the rear.")}</p>
          )}
          <Button
            key="set"
            class="button primary"
            disabled={!chosen}
            onPress={() => chosen && answer(settings, chosen)}
          >
            {t("Set hands")}
          </Button>
        </>
      )}
    </section>
  );
}
