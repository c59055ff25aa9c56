import { useEffect, useState } from "preact/hooks";
import { lapse } from "../api/http";
import { t } from "../language/say";
import { tellParent } from "../state/parent";
import { dismissal } from "../state/session";
import { deadLaunch, exited } from "../state/site";
import { useStore } from "../state/store";
import { site } from "../state/tab";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

const deadLinks = (): Record<string, string | undefined> => ({
  used: t("This link has been used"),
  expired: t("This link has expired"),
  ended: t("This link’s session has been ended"),
});

/** Tells the site, takes the whole window back to it, and reports whether the browser let it. A sandboxed frame may not. */
function leaveFor(address?: string): boolean {
  tellParent({ type: "exit" });
  try {
    if (address) (top ?? window).location.href = address;
    return true;
  } catch {
    return false;
  }
}

/** All that a site's tab shows while nobody is signed in. */
export function SessionOver() {
  const [left, lapsed, dismissed] = [useStore(exited), useStore(lapse), useStore(dismissal)];
  const { returnUrl, demo } = useStore(site) ?? {};
  const [barred, setBarred] = useState(false);
  const heard = left?.heard;
  useEffect(() => {
    if (heard) setBarred(!leaveFor(returnUrl));
  }, [heard, returnUrl]);
  const unasked = !left;
  useEffect(() => {
    if (unasked) tellParent({ type: "error", reason: "TOKEN_INVALID", sessionOver: true });
  }, [unasked]);
  const dead = useStore(deadLaunch);
  const title = dead === undefined ? t("This session is over") : (deadLinks()[dead] ?? t("This link no longer works"));
  return (
    <section class="welcome cloth">
      <div>
        <h1>{left ? t("You are signed out") : title}</h1>
        {dead === undefined ? (
          <Notice error={left ? undefined : (lapsed?.cause ?? dismissed)} />
        ) : (
          <p>
            {t(
              "A link to the game works once, within a minute. If the game is open in another tab, you can play on there.",
            )}
          </p>
        )}
        {left && !heard && (
          <p role="status">
            {t(
              "Nobody can play as you from this page. It is trying to tell the dealer, which until then keeps " +
                "your seat and any bet, and moves for you when your time runs out.",
            )}
          </p>
        )}
        {dead === undefined && demo && <p>{t("That was a demo, so nothing was won or lost.")}</p>}
        {dead === undefined && demo === false && (
          <p>{t("Your money is still yours: a hand that you leave is played out, and what it wins is paid to you.")}</p>
        )}
        <p>{t("To play on, open the game again from the site.")}</p>
        {returnUrl && !barred && (
          <div class="entry">
            <Button class="button primary" onPress={() => setBarred(!leaveFor(returnUrl))}>
              {t("Back to the site")}
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
