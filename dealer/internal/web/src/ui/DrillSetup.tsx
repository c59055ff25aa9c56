import { useState } from "preact/hooks";
import type { Drill, TileFace } from "../api/types";
import { rich, t } from "../language/say";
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
  if (n < 1 || n > most) throw new Error(t("{what} must be a whole number from 1 to {most}", { what, most }));
  return n;
}

interface Props {
  draw: (rounds: number) => Promise<Drill>;
  page: string;
  /** For a page whose own tiles may be named in another language. */
  englishFaces?: () => Promise<TileFace[]>;
}

/** Draws practice or a test on a house way, and goes to the page where it is taken. */
export function DrillSetup({ draw, page, englishFaces }: Props) {
  const [minutes, setMinutes] = useState("15");
  const [rounds, setRounds] = useState("1");
  const earlier = useStore(sitting);
  const action = useAction();
  const open = async (drill: Drill, allowed?: number) => {
    sitting.set({ drill, faces: (await englishFaces?.()) ?? faces.get(), minutes: allowed, name: "", marks: [] });
    location.assign(page);
  };
  const practise = async () => open(await draw(practiceRounds));
  const test = async () => {
    const allowed = wholeNumber(minutes, mostMinutes, t("the minutes"));
    await open(await draw(wholeNumber(rounds, practiceRounds, t("the hands for each rule"))), allowed);
  };
  return (
    <div class="drill-setup" aria-busy={action.busy}>
      <Button onPress={() => action.run(practise)}>{t("Practise the house way")}</Button>
      <Field label={t("Minutes for a test")} value={minutes} onChange={setMinutes} />
      <Field label={t("Hands for each rule")} value={rounds} onChange={setRounds} />
      <Button onPress={() => action.run(test)}>{t("Take a timed test")}</Button>
      <Notice error={action.error} />
      {earlier?.began && (
        <p class="fine">
          {rich("Either one replaces <a>the test of {name}</a>, so print its score first.", {
            name: earlier.name,
            a: (words) => <a href={page}>{words}</a>,
          })}
        </p>
      )}
    </div>
  );
}
