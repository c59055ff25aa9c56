import { useLayoutEffect } from "preact/hooks";
import { sitting } from "../state/drill";
import { faces } from "../state/faces";
import { useStore } from "../state/store";
import { Practice } from "./Practice";
import { Score } from "./Score";
import { Test } from "./Test";

/** Practice or a test on a house way. It makes no call, so whoever takes it need not be signed in. */
export function DrillPage() {
  const sat = useStore(sitting);
  const known = useStore(faces);
  useLayoutEffect(() => {
    if (sat && !known.length && sat.faces.length) faces.set(sat.faces);
  }, [sat, known]);

  if (!sat) {
    return (
      <div class="page drill">
        <p>
          No practice or test is under way in this browser. Start one from the <a href="#/trainer">trainer</a>, or from
          the console’s Ways screen. The browser must allow this site to store data.
        </p>
      </div>
    );
  }
  return (
    <div class="page drill">
      {!sat.minutes ? (
        <Practice sat={sat} />
      ) : sat.ended ? (
        <Score sat={sat} />
      ) : (
        <Test sat={sat} minutes={sat.minutes} />
      )}
    </div>
  );
}
