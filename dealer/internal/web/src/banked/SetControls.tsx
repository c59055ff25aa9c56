import { useCallback, useState } from "preact/hooks";
import { rankHand } from "../api/advisor";
import type { Choice, Setting } from "../api/types";
import { t } from "../language/say";
import { hasHand } from "../pieces/holding";
import { handName } from "../pieces/Piece";
import { useLoad } from "../state/async";
import type { Sitting } from "../table/sitting";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";
import { paragraph, sentence } from "../words";
import { piecesAt, Splitter } from "./Splitter";

export function SetControls({ sitting, holding }: { sitting: Sitting; holding: string[] }) {
  const { view, table, action } = sitting;
  const [picked, setPicked] = useState<number[]>([]);
  const hand = piecesAt(holding, picked);
  const houseWay = view.choices.find((choice) => choice.move?.houseWay);
  const chosen = view.choices.find((choice) => choice.move?.setHands && hasHand(choice.setting, hand));

  // The view lists every legal setting, so two cards that are in none are a foul.
  const foul = picked.length === 2 && !chosen;
  const rest = holding.filter((_, i) => !picked.includes(i));
  const fouled = useNames(table.game, foul ? hand.join(" ") : "", foul ? rest.join(" ") : "");

  const play = (choice?: Choice) => () => action.run(() => sitting.move(choice?.move ?? {}));
  return (
    <>
      <Splitter holding={holding} picked={picked} onPick={setPicked} setting={chosen?.setting ?? fouled} />
      <Notice error={foul ? t("that is a foul: the front hand may not outrank the rear") : chosen?.warning} />
      <div class="buttons even">
        <Button
          class={chosen?.warning ? "button risky" : "button primary"}
          disabled={!chosen || action.busy}
          onPress={play(chosen)}
        >
          {chosen?.warning ? t("Foul anyway") : t("Set hands")}
        </Button>
        <Button disabled={action.busy} onPress={play(houseWay)}>
          {t("House way")}
        </Button>
      </div>
      {houseWay && (
        <details class="fine">
          <summary>{t("What would the house do?")}</summary>
          {paragraph(
            t("{front} in front, {rear} behind.", {
              front: handName(houseWay.setting?.front),
              rear: handName(houseWay.setting?.rear),
            }),
            sentence(houseWay.rule),
          )}
        </details>
      )}
    </>
  );
}

/** Asks the advisor to name two hands that the view does not. */
function useNames(game: string, front: string, rear: string): Setting | undefined {
  const load = useCallback(async () => {
    if (!front) return undefined;
    const [low, high] = await Promise.all([front, rear].map((hand) => rankHand({ game, pieces: hand.split(" ") })));
    return { front: low?.hand, rear: high?.hand };
  }, [game, front, rear]);
  return useLoad(load).value;
}
