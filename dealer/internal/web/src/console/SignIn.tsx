import { useState } from "preact/hooks";
import { getInfo } from "../api/dealer";
import { Refusal } from "../api/http";
import { useAction } from "../state/async";
import { faces } from "../state/faces";
import { loadGames } from "../state/games";
import { useStore } from "../state/store";
import { Notice } from "../ui/Notice";
import { getCaller, getChart } from "./api";
import { currencies } from "./currencies";
import { dismissal, staff } from "./staff";

async function signIn(secret: string): Promise<void> {
  if (!/^[!-~]+$/.test(secret)) throw new Error("that is not a token; paste it whole, with no spaces");
  const caller = await getCaller(secret).catch((error: unknown) => {
    const isPlayers = error instanceof Refusal && error.reason === "NOT_ALLOWED";
    throw isPlayers
      ? new Error("that is a player's token, or a site's; the console is for operators, cashiers and auditors")
      : error;
  });
  const [dealer, chart] = await Promise.all([getInfo(), getChart(secret), loadGames()]);
  const { token, wallet } = caller;
  currencies.set(caller.currencies);
  faces.set(chart.tiles);
  dismissal.set("");
  staff.set(token && { secret, token, dealer, wallet });
}

export function SignIn() {
  const [secret, setSecret] = useState("");
  const action = useAction();
  const dismissed = useStore(dismissal);
  return (
    <main class="page door">
      <form
        class="panel"
        aria-busy={action.busy}
        onSubmit={(event) => {
          event.preventDefault();
          action.run(() => signIn(secret.trim()));
        }}
      >
        <h1>The house's console</h1>
        <label class="field">
          <span>Your token</span>
          <input
            type="password"
            autocomplete="current-password"
            value={secret}
            onInput={(event) => setSecret(event.currentTarget.value)}
          />
        </label>
        <Notice error={action.error ?? dismissed} />
        <button class="button primary">Sign in</button>
        <p class="fine">
          An operator's, a cashier's or an auditor's. The first is in <code>operator.token</code>, in the dealer's data
          folder. This page stores it nowhere, so a reload asks again.
        </p>
      </form>
    </main>
  );
}
