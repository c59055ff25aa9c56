import { useState } from "preact/hooks";
import type { Choice, TienGowView } from "../api/types";
import { t } from "../language/say";
import { samePieces } from "../pieces/holding";
import type { Sitting } from "../table/sitting";
import { useAdvice } from "../table/useAdvice";
import { Button } from "../ui/Button";
import { classes, sentence } from "../words";
import { faceName, Named, suits } from "./Tiles";

const tilesOf = (choice?: Choice) => choice?.move?.putOut?.tiles ?? [];
const isDiscard = (choice: Choice) => !!choice.move?.putOut?.faceDown;

/** The player's tiles, and their turn: pick some, and then lead, play or discard them. Key it by the turn. */
export function Hand({ sitting, game }: { sitting: Sitting; game: TienGowView }) {
  const { view, action } = sitting;
  const { hand, chart } = game;
  const [ups, discards] = [view.choices.filter((choice) => !isDiscard(choice)), view.choices.filter(isDiscard)];
  const size = tilesOf(discards[0]).length;
  const placesOf = (tiles: string[]) => tiles.map((tile, i) => hand.indexOf(tile) + i - tiles.indexOf(tile));

  const [chosen, setChosen] = useState<number[]>([]);
  const advice = useAdvice(sitting);
  const forced = view.choices.every((choice) => tilesOf(choice).length === hand.length) || view.choices.length === 1;
  const picked = forced ? placesOf(tilesOf(view.choices[0])) : chosen;
  const tiles = picked.map((place) => hand[place] ?? "");
  const [up, down] = [ups, discards].map((some) => some.find((choice) => samePieces(tiles, tilesOf(choice))));

  // Once enough tiles are picked to follow, another takes the place of the first. A lead has no size, and keeps all.
  const toggle = (place: number) =>
    setChosen((old) => (old.includes(place) ? old.filter((p) => p !== place) : [...old, place].slice(-size)));
  const askHint = async () => setChosen(placesOf(tilesOf(await advice.askHint())));
  function tap(place: number, tile: string) {
    const reason = view.choices.length === 0 ? t("it is not your turn") : game.unplayable[tile];
    advice.tell(reason && !picked.includes(place) ? sentence(reason) : "");
    if (!forced) toggle(place);
  }
  const make = (choice?: Choice) => () => {
    const move = choice?.move;
    if (move) action.run(() => sitting.move(move));
  };

  const faces = hand.map((tile) => chart.find((face) => face.tile === tile));
  const families = [1, 2, 3, 4, 0].filter((family) => faces.some((face) => face?.family === family));
  const leads = ups.length > 0 && size === 0;
  const named = ups.filter((choice) => !leads || tilesOf(choice).length > 1);
  const lit = (tile: string) => ups.some((choice) => tilesOf(choice).includes(tile));
  return (
    <>
      <div class="tg-hand" role="group" aria-label={t("Your tiles")}>
        {suits().map(({ name }) => (
          <span key={name} class="tg-suit">
            {name}
          </span>
        ))}
        {families.flatMap((family) =>
          suits().map(({ military }) => (
            <div key={`${family} ${military}`} class={classes("tg-kin", family > 0 && "family")}>
              {faces.map(
                (face, place) =>
                  face?.family === family &&
                  face.military === military && (
                    <button
                      key={place}
                      type="button"
                      class={classes(!leads && lit(face.tile) && "beats")}
                      aria-label={faceName(face)}
                      aria-pressed={picked.includes(place)}
                      data-landing={(view.choices.length > 0 && !forced) || undefined}
                      onClick={() => tap(place, face.tile)}
                    >
                      <Named face={face} />
                    </button>
                  ),
              )}
            </div>
          )),
        )}
      </div>
      {view.choices.length > 0 && (
        <div class="buttons tg-moves">
          {ups.length > 0 && (
            <Button class="button primary" landing={forced} disabled={!up} onPress={make(up)}>
              {!leads ? t("Play") : up && !up.combination ? up.label : t("Lead")}
            </Button>
          )}
          {size > 0 && (
            <Button
              class={classes("button", ups.length === 0 && "primary")}
              landing={forced}
              disabled={!down}
              onPress={make(down)}
            >
              {size > 1 ? t("Discard {n} tiles", { n: size }) : t("Discard")}
            </Button>
          )}
          {view.choices.length > 1 && <Button onPress={() => action.run(askHint)}>{t("Hint")}</Button>}
        </div>
      )}
      {named.length > 0 && !forced && (
        <div class="tg-leads" role="group" aria-label={leads ? t("What you can lead") : t("What beats it")}>
          <span>{leads ? t("Any one tile, or:") : t("Beats it:")}</span>
          {named.map((choice) => (
            <button
              key={choice.label}
              type="button"
              title={tilesOf(choice).join(" ")}
              aria-pressed={choice === up}
              onClick={() => setChosen(placesOf(tilesOf(choice)))}
            >
              {choice.combination}
            </button>
          ))}
        </div>
      )}
      <p class={classes("advice", advice.hinted && "hint")} role="status">
        {leads && !up && picked.length > 1 ? t("Those tiles cannot be led together.") : advice.words}
      </p>
    </>
  );
}
