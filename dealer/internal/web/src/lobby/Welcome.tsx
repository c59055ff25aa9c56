import { useState } from "preact/hooks";
import { lapse, type Lapse } from "../api/http";
import { rich, t } from "../language/say";
import { TileArt } from "../pieces/Art";
import { useAction } from "../state/async";
import { account, dismissal, info, signIn, signUp } from "../state/session";
import { store, useStore } from "../state/store";
import { shownName } from "../table/names";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { Languages } from "./Languages";

const guestName = store("");

/** Signs a newcomer up as a guest, under any name that they have typed. */
export async function enter(): Promise<void> {
  if (!account.get()) await signUp(guestName.get());
}

/** The way in. With `play`, its one button goes on to a table. */
export function Welcome({ play }: { play?: { label: string; go: () => Promise<void> } }) {
  const player = useStore(account);
  const name = useStore(guestName);
  const dismissed = useStore(dismissal);
  const guests = info.get()?.guests;
  const lapsed = useStore(lapse);
  const [chosen, setWithToken] = useState<boolean>();
  const withToken = chosen ?? (!guests || !!lapsed?.known);
  const [bearer, setBearer] = useState("");
  const action = useAction();
  const needsToken = !player && withToken;
  const go = () => action.run(needsToken ? () => signIn(bearer.trim()) : (play?.go ?? enter));

  return (
    <section class="welcome cloth">
      <div>
        <h1>
          {player
            ? rich("Welcome, {name}", { name: <bdi>{shownName(player.name)}</bdi> })
            : t("Four tiles. Two hands.")}
        </h1>
        <p>
          {t(
            "Set your tiles against the banker’s. Every shuffle is sealed before you bet, and your browser checks it afterwards.",
          )}
        </p>
        <div class="entry">
          {needsToken && <Field label={t("Your token")} value={bearer} onChange={setBearer} onEnter={go} />}
          {!player && !withToken && (
            <Field label={t("Your name")} placeholder={t("Guest")} value={name} onChange={guestName.set} onEnter={go} />
          )}
          {(!player || play) && (
            <Button class="button primary" disabled={action.busy} onPress={go}>
              {needsToken ? t("Sign in") : (play?.label ?? t("Enter as a guest"))}
            </Button>
          )}
        </div>
        <Notice error={action.error ?? dismissed} />
        {!player && lapsed && <Lapsed {...lapsed} />}
        {!player && (
          <p class="fine">
            {guests ? t("Guests get play money, and need no password.") : t("Ask the house for a token.")}{" "}
            {guests && (
              <button class="link" onClick={() => setWithToken(!withToken)}>
                {withToken ? t("Play as a guest") : t("I have a token")}
              </button>
            )}
          </p>
        )}
        {!player && <Languages class="link" />}
      </div>
      <TileArt />
    </section>
  );
}

/** Why the token stopped working and, if this dealer knows its account, what becomes of the player's money. */
function Lapsed({ cause, known }: Lapse) {
  return (
    <div class="notice lapse" role="alert">
      <p>{t("You have been signed out, because {cause}.", { cause })}</p>
      {known && (
        <>
          <p>
            {t(
              "Your money is still yours. The dealer plays out any hand that you had a bet on and pays you what " +
                "it wins, and a stake that is never dealt is returned.",
            )}
          </p>
          <p>{t("To get back in, ask the house for a new token. If you are quick, your seat may still be there.")}</p>
        </>
      )}
    </div>
  );
}
