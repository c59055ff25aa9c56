import { useEffect, useRef, useState } from "preact/hooks";
import { getHint } from "../api/dealer";
import type { Choice } from "../api/types";
import { Domino, DominoBack } from "../pieces/Domino";
import { halvesOf } from "../pieces/holding";
import { ChoiceButton } from "../table/Panel";
import type { Sitting } from "../table/useTable";
import { Button } from "../ui/Button";
import { classes } from "../words";
import type { Picker } from "./usePick";

/** The player's hand or row, in which a tile with no name is face down, and whatever else the turn allows. */
export function TurnControls({ sitting, hand, picker }: { sitting: Sitting; hand: string[]; picker: Picker }) {
  const { view, table, action } = sitting;
  const [advice, setAdvice] = useState<{ turn: number; choice?: Choice }>();
  const hint = advice?.turn === view.turn ? advice.choice : undefined;
  async function askHint() {
    const wanted = JSON.stringify((await getHint(table.id)).move);
    setAdvice({ turn: view.turn, choice: view.choices.find((choice) => JSON.stringify(choice.move) === wanted) });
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
          hand.length > 8 && "many",
          hand.includes("") && "face-down",
          view.choices.length > 0 && "in-turn",
        )}
        role="group"
        aria-label="Your tiles"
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
              label={`Play ${tile}`}
              onPress={() => picker.pick({ tile })}
            >
              {face}
            </Button>
          ) : (
            <span key={key}>{face}</span>
          );
        })}
      </div>
      {turned?.missed && (
        <p class="missed">
          <Domino halves={halvesOf(turned.tile)} /> Your last tile did not fit.
        </p>
      )}
      {picker.tile && (
        <div class="ways" ref={ways} role="group" aria-label={`Where to play ${picker.tile}`}>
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
        {view.choices.length > 1 && <Button onPress={() => action.run(askHint)}>Hint</Button>}
      </div>
      {hint && (
        <p class="hint" role="status">
          Hint: {hint.label}.
        </p>
      )}
    </>
  );
}
