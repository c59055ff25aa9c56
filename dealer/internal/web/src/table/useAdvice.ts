import { useState } from "preact/hooks";
import { getHint } from "../api/dealer";
import type { Choice } from "../api/types";
import { t } from "../language/say";
import { inNames } from "./names";
import type { Sitting } from "./sitting";

/** What the player has been told in this turn: a hint with its reason, or why a tile cannot be played. */
export function useAdvice({ view, table }: Sitting) {
  const turn = `${view.round} ${view.turn} ${view.choices.length > 0}`;
  const [advice, setAdvice] = useState<{ turn: string; words: string; hinted?: Choice }>();
  const tell = (words: string, hinted?: Choice) => setAdvice({ turn, words: inNames(view, words), hinted });

  async function askHint() {
    const { move, reason } = await getHint(table.id);
    const hinted = view.choices.find((choice) => JSON.stringify(choice.move) === JSON.stringify(move));
    if (hinted) tell(t("Hint: {move}. {reason}", { move: hinted.label, reason }), hinted);
    return hinted;
  }
  const { words = "", hinted } = advice?.turn === turn ? advice : {};
  return { words, hinted, tell, askHint };
}
