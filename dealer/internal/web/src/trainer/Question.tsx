import { useState } from "preact/hooks";
import type { DrillQuestion, DrillRule } from "../api/types";
import { piecesAt, Splitter } from "../banked/Splitter";
import { samePieces } from "../pieces/holding";
import { Button } from "../ui/Button";
import { sentence } from "../words";

interface Props {
  question: DrillQuestion;
  onAnswer: (right: boolean, pieces: string[]) => void;
}

/** A holding to set. The hands are not named and a foul is not pointed out, since reading them is part of the test. */
export function Question({ question: { holding, right }, onAnswer }: Props) {
  const [picked, setPicked] = useState<number[]>([]);
  const pieces = piecesAt(holding, picked);
  const isRight = right.some((hand) => samePieces(pieces, hand.pieces));
  return (
    <>
      <Splitter holding={holding} picked={picked} onPick={setPicked} />
      <Button class="button primary" disabled={picked.length !== 2} onPress={() => onAnswer(isRight, pieces)}>
        Set hands
      </Button>
    </>
  );
}

export function RuleWords({ rule }: { rule?: DrillRule }) {
  return (
    <span class="rule-words">
      {rule?.name && <strong>{sentence(rule.name)} </strong>}
      {rule?.words && sentence(rule.words)}
    </span>
  );
}
