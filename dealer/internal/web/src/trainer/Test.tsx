import { useEffect, useState } from "preact/hooks";
import { sitting, type Sitting } from "../state/drill";
import { dealerNow } from "../state/session";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { useLanding } from "../ui/focus";
import { Notice } from "../ui/Notice";
import { Timer } from "../ui/Timer";
import { count } from "../words";
import { Question } from "./Question";

const longestName = 80;

interface Props {
  sat: Sitting;
  minutes: number;
}

export function Test({ sat, minutes }: Props) {
  return sat.began ? (
    <Running sat={sat} deadline={sat.began + minutes * 60_000} />
  ) : (
    <Start sat={sat} minutes={minutes} />
  );
}

function Start({ sat, minutes }: Props) {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState<string>();
  function begin() {
    const name = typed.trim();
    if (!name || name.length > longestName) setError(`type the dealer’s name, in up to ${longestName} characters`);
    else sitting.set({ ...sat, name, began: dealerNow() });
  }
  return (
    <section class="panel">
      <h1>A test on {sat.drill.way}</h1>
      <p>
        Set {count(sat.drill.questions.length, "hand")} by the house way in {count(minutes, "minute")}. Any that you do
        not reach count as missed. The clock runs on if you leave the page.
      </p>
      <Field label="Dealer’s name" value={typed} onChange={setTyped} onEnter={begin} />
      <Notice error={error} />
      <Button class="button primary" onPress={begin}>
        Start the test
      </Button>
    </section>
  );
}

function Running({ sat, deadline }: { sat: Sitting; deadline: number }) {
  const { drill, marks } = sat;
  const landing = useLanding<HTMLElement>();
  useEffect(() => {
    // One long timeout would be late after the device has slept.
    const ticker = setInterval(() => dealerNow() >= deadline && sitting.set({ ...sat, ended: deadline }), 250);
    return () => clearInterval(ticker);
  }, [sat, deadline]);

  function answer(right: boolean) {
    const now = dealerNow();
    const isLast = marks.length + 1 === drill.questions.length;
    if (now < deadline) sitting.set({ ...sat, marks: [...marks, right], ended: isLast ? now : undefined });
  }
  const question = drill.questions[marks.length];
  return (
    <>
      <div class="table-bar">
        <div>
          <h1>Set by {drill.way}</h1>
          <span>
            Hand {marks.length + 1} of {drill.questions.length}
          </span>
        </div>
        <Timer deadline={new Date(deadline).toISOString()} />
      </div>
      <section class="exercise cloth" aria-label="The holding" tabIndex={-1} ref={landing}>
        {question && <Question key={marks.length} question={question} onAnswer={answer} />}
      </section>
    </>
  );
}
