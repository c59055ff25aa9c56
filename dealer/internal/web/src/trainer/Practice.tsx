import { useState } from "preact/hooks";
import type { DrillQuestion } from "../api/types";
import { Hands, Pieces } from "../pieces/Piece";
import { sitting, type Sitting } from "../state/drill";
import { Button } from "../ui/Button";
import { useLanding } from "../ui/focus";
import { Question, RuleWords } from "./Question";

/** How many other holdings come before a missed rule is asked again. */
const gap = 2;

/** Brings forward a later holding of a missed rule. If none is left, the missed one comes again. */
function askingAgain(questions: DrillQuestion[], at: number, missed: DrillQuestion): DrillQuestion[] {
  const place = at + 1 + gap;
  const next = questions.findLastIndex(({ rule }, i) => i >= place && rule === missed.rule);
  return questions.filter((_, i) => i !== next).toSpliced(place, 0, questions[next] ?? missed);
}

export function Practice({ sat }: { sat: Sitting }) {
  const { drill, marks } = sat;
  const [verdict, setVerdict] = useState<{ question: DrillQuestion; right: boolean; pieces: string[] }>();
  const landing = useLanding<HTMLElement>();
  const question = drill.questions[marks.length];
  const lastMarks = new Map(marks.map((right, i) => [drill.questions[i]?.rule, right]));
  const learnt = [...lastMarks.values()].filter(Boolean).length;

  function answer(asked: DrillQuestion, right: boolean, pieces: string[]) {
    const questions = right ? drill.questions : askingAgain(drill.questions, marks.length, asked);
    sitting.set({ ...sat, drill: { ...drill, questions }, marks: [...marks, right] });
    setVerdict({ question: asked, right, pieces });
  }
  return (
    <>
      <div class="table-bar">
        <div>
          <h1>Set by {drill.way}</h1>
          <span>
            Rules right: {learnt} of {drill.rules.length}
          </span>
        </div>
      </div>
      <section class="exercise cloth" aria-label="The holding" tabIndex={-1} ref={landing}>
        {verdict ? (
          <>
            <div class="review" role="alert">
              <h2 class={verdict.right ? "gain" : "loss"}>{verdict.right ? "Right" : "That is not the house way"}</h2>
              <RuleWords rule={drill.rules.find(({ number }) => number === verdict.question.rule)} />
              <small>The house way</small>
              <Hands setting={verdict.question.setting} />
              {!verdict.right && (
                <>
                  <small>You chose</small>
                  <Pieces pieces={verdict.pieces} />
                </>
              )}
            </div>
            <Button key="next" class="button primary" landing onPress={() => setVerdict(undefined)}>
              Next hand
            </Button>
          </>
        ) : question ? (
          <Question key={marks.length} question={question} onAnswer={(...given) => answer(question, ...given)} />
        ) : (
          <p role="status">That was the last hand of this practice.</p>
        )}
      </section>
    </>
  );
}
