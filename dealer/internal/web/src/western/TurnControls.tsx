import { useEffect, useRef } from "preact/hooks";
import { t } from "../language/say";
import { Domino, DominoBack } from "../pieces/Domino";
import { halvesOf } from "../pieces/holding";
import { ChoiceButton } from "../table/Panel";
import type { Sitting } from "../table/sitting";
import { useAdvice } from "../table/useAdvice";
import { Button } from "../ui/Button";
import { classes } from "../words";
import type { Picker } from "./usePick";

/** The player's hand or row, in which a tile with no name is face down, and whatever else the turn allows. */
export function TurnControls({ sitting, hand, picker }: { sitting: Sitting; hand: string[]; picker: Picker }) {
  const { view, action } = sitting;
  const advice = useAdvice(sitting);
  const hint = advice.hinted;
  function explain(tile: string) {
    const reason =
      view.western?.unplayable[tile] ??
      (picker.end ? t("it does not fit the end that you picked") : t("it is not your turn"));
    advice.tell(t("You cannot play {tile}: {reason}.", { tile, reason }));
  }

  const ways = useRef<HTMLDivElement>(null);
  useEffect(() => ways.current?.querySelector("button")?.focus({ preventScroll: true }), [picker.tile, picker.end]);
  const others = view.choices.filter((choice) => !choice.move?.lay);
  const turned = view.plays.findLast((play) => play.position === view.position)?.move?.turnUp;
  return (
    <>
      <div
        class={classes(
          "domino-hand",
          hand.length > 7 && "many",
          hand.length > 11 && "crowd",
          hand.length > 24 && "throng",
          hand.includes("") && "face-down",
          view.choices.length > 0 && "in-turn",
        )}
        role="group"
        aria-label={t("Your tiles")}
      >
        {hand.map((tile, i) => {
          if (!tile) {
            const turn = view.choices.find((choice) => choice.move?.turnUp?.place === i + 1);
            const move = turn?.move;
            return move ? (
              <Button key={i} class="playable" label={turn.label} onPress={() => action.run(() => sitting.move(move))}>
                <DominoBack />
              </Button>
            ) : (
              <span key={i}>
                <DominoBack />
              </span>
            );
          }
          const playable = picker.fitting({ tile, end: picker.end }).length > 0;
          const key = `${tile} ${i - hand.indexOf(tile)}`;
          const face = <Domino halves={halvesOf(tile)} upright />;
          return playable ? (
            <Button
              key={key}
              landing
              class={classes("playable", (picker.tile ?? hint?.move?.lay?.tile) === tile && "picked")}
              label={t("Play {tile}", { tile })}
              onPress={() => picker.pick({ tile })}
            >
              {face}
            </Button>
          ) : (
            <button
              key={key}
              type="button"
              class="unplayable"
              aria-label={t("{tile}: why not?", { tile })}
              onClick={() => explain(tile)}
            >
              {face}
            </button>
          );
        })}
      </div>
      {turned?.missed && (
        <p class="missed">
          <Domino halves={halvesOf(turned.tile)} /> {t("Your last tile did not fit.")}
        </p>
      )}
      {picker.tile && (
        <div class="ways" ref={ways} role="group" aria-label={t("Where to play {tile}", { tile: picker.tile })}>
          {picker.fitting(picker).map((choice) => (
            <ChoiceButton key={choice.label} sitting={sitting} choice={choice} />
          ))}
        </div>
      )}
      <div class="buttons even">
        {others.map((choice) => (
          <ChoiceButton
            key={choice.label}
            sitting={sitting}
            choice={choice}
            primary={view.choices.length === 1}
            landing
          />
        ))}
        {view.choices.length > 1 && <Button onPress={() => action.run(advice.askHint)}>{t("Hint")}</Button>}
      </div>
      <p class={classes("advice", hint && "hint")} role="status">
        {advice.words}
      </p>
    </>
  );
}
