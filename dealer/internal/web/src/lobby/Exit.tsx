import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../api/types";
import { t } from "../language/say";
import { useAction } from "../state/async";
import { gameTitle } from "../state/games";
import { exitNow, exitUnlessHeld } from "../state/site";
import { IfYouLeave } from "../table/Leave";
import { Button } from "../ui/Button";
import { YesOrNo } from "../ui/Confirm";
import { Dialog } from "../ui/Sheet";

/** Ends a launched session. With a hand or match under way it asks first. */
export function Exit({ class: style }: { class: string }) {
  const [held, setHeld] = useState<View[]>([]);
  const action = useAction();
  return (
    <>
      <Button class={style} disabled={action.busy} onPress={() => action.run(() => exitUnlessHeld().then(setHeld))}>
        {t("Exit")}
      </Button>
      {held.length > 0 && (
        <Dialog title={t("Exit while play is under way?")} narrow onClose={() => setHeld([])}>
          {held.map((view) => (
            <Fragment key={view.table?.id}>
              {held.length > 1 && <h3>{gameTitle(view.table?.game ?? "")}</h3>}
              <IfYouLeave view={view} />
            </Fragment>
          ))}
          <p>{t("You will be signed out. To come back, open the game again from the site.")}</p>
          <YesOrNo yes={t("Yes, exit")} no={t("Stay")} onYes={exitNow} />
        </Dialog>
      )}
    </>
  );
}
