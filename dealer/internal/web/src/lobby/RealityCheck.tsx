import { useEffect, useState } from "preact/hooks";
import { t } from "../language/say";
import { useLoad } from "../state/async";
import { answerCheck, checkIsDue, countSession } from "../state/reality";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Sheet";
import { Exit } from "./Exit";
import { SessionFigures } from "./SessionFigures";

/** How long a round's result is left in view before a check covers it, in milliseconds. */
const resultTime = 2500;

/** Render this wherever no hand is in play. It shows nothing until a check is due, and then stays until it is answered. */
export function RealityCheck({ afterResult = false }: { afterResult?: boolean }) {
  const isDue = useStore(checkIsDue);
  const [pausing, setPausing] = useState(afterResult);
  useEffect(() => {
    const timer = setTimeout(setPausing, resultTime, false);
    return () => clearTimeout(timer);
  }, []);
  return isDue && !pausing ? <Question /> : null;
}

function Question() {
  const counted = useLoad(countSession);
  return (
    <Dialog title={t("Reality check")} narrow>
      <SessionFigures counted={counted} />
      <div class="buttons even">
        <Button disabled={!counted.value} onPress={answerCheck}>
          {t("Go on playing")}
        </Button>
        <a class="button" href="#/history">
          {t("History")}
        </a>
        <Exit class="button" />
      </div>
    </Dialog>
  );
}
