import { useState } from "preact/hooks";
import type { Drill } from "../api/types";
import { useAction } from "../state/async";
import { sitting } from "../state/drill";
import { faces } from "../state/faces";
import { useStore } from "../state/store";
import { Button } from "./Button";
import { Field } from "./Field";
import { Notice } from "./Notice";

const practiceRounds = 10;
const mostMinutes = 240;

function wholeNumber(text: string, most: number, what: string): number {
  const n = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  if (n < 1 || n > most) throw new Error(`${what} must be a whole number from 1 to ${most}`);
  return n;
}

/** Draws practice or a test on a house way, and goes to the page where it is taken. */
export function DrillSetup({ draw, page }: { draw: (rounds: number) => Promise<Drill>; page: string }) {
  const [minutes, setMinutes] = useState("15");
  const [rounds, setRounds] = useState("1");
  const earlier = useStore(sitting);
  const action = useAction();
  const open = (drill: Drill, allowed?: number) => {
    sitting.set({ drill, faces: faces.get(), minutes: allowed, name: "", marks: [] });
    location.assign(page);
  };
  const practise = async () => open(await draw(practiceRounds));
  const test = async () => {
    const allowed = wholeNumber(minutes, mostMinutes, "the minutes");
    open(await draw(wholeNumber(rounds, practiceRounds, "the hands for each rule")), allowed);
  };
  return (
    <div class="drill-setup" aria-busy={action.busy}>
      <Button onPress={() => action.run(practise)}>Practise the house way</Button>
      <Field label="Minutes for a test" value={minutes} onChange={setMinutes} />
      <Field label="Hands for each rule" value={rounds} onChange={setRounds} />
      <Button onPress={() => action.run(test)}>Take a timed test</Button>
      <Notice error={action.error} />
      {earlier?.began && (
        <p class="fine">
          Either one replaces <a href={page}>the test of {earlier.name}</a>, so print its score first.
        </p>
      )}
    </div>
  );
}
