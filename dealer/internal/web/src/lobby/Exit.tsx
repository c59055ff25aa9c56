import { Fragment } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lapse } from "../api/http";
import type { View } from "../api/types";
import { useAction } from "../state/async";
import { gameTitle } from "../state/games";
import { dismissal } from "../state/session";
import { exited, exitNow, exitUnlessHeld } from "../state/site";
import { useStore } from "../state/store";
import { site } from "../state/tab";
import { IfYouLeave } from "../table/Leave";
import { Button } from "../ui/Button";
import { YesOrNo } from "../ui/Confirm";
import { Notice } from "../ui/Notice";
import { Dialog } from "../ui/Sheet";

/** Ends a launched session. With a hand or match under way it asks first. */
export function Exit() {
  const [held, setHeld] = useState<View[]>([]);
  const action = useAction();
  return (
    <>
      <Button class="exit" disabled={action.busy} onPress={() => action.run(() => exitUnlessHeld().then(setHeld))}>
        Exit
      </Button>
      {held.length > 0 && (
        <Dialog title="Exit while play is under way?" narrow onClose={() => setHeld([])}>
          {held.map((view) => (
            <Fragment key={view.table?.id}>
              {held.length > 1 && <h3>{gameTitle(view.table?.game ?? "")}</h3>}
              <IfYouLeave view={view} />
            </Fragment>
          ))}
          <p>You will be signed out. To come back, open the game again from the site.</p>
          <YesOrNo yes="Yes, exit" no="Stay" onYes={exitNow} />
        </Dialog>
      )}
    </>
  );
}

/** Takes the whole window to an address, and reports whether the browser let it. A sandboxed frame may not. */
function leaveFor(address: string): boolean {
  try {
    (top ?? window).location.href = address;
    return true;
  } catch {
    return false;
  }
}

/** All that a site's tab shows while nobody is signed in. */
export function SessionOver() {
  const [left, lapsed, dismissed] = [useStore(exited), useStore(lapse), useStore(dismissal)];
  const returnUrl = useStore(site)?.returnUrl;
  const [barred, setBarred] = useState(false);
  const heard = left?.heard;
  useEffect(() => {
    if (heard && returnUrl) setBarred(!leaveFor(returnUrl));
  }, [heard, returnUrl]);
  return (
    <section class="welcome cloth">
      <div>
        <h1>{left ? "You are signed out" : "This session is over"}</h1>
        <Notice error={left ? undefined : (lapsed?.cause ?? dismissed)} />
        {left && !heard && (
          <p role="status">
            Nobody can play as you from this page. It is trying to tell the dealer, which until then keeps your seat and
            any bet, and moves for you when your time runs out.
          </p>
        )}
        <p>
          Your money is still yours: a hand that you leave is played out, and what it wins is paid to you. To play on,
          open the game again from the site.
        </p>
        {returnUrl && !barred && (
          <div class="entry">
            <Button class="button primary" onPress={() => setBarred(!leaveFor(returnUrl))}>
              Back to the site
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
