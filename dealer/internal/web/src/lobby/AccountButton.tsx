import { token } from "../api/http";
import type { Account } from "../api/types";
import { money } from "../money";
import { Chip } from "../pieces/Chips";
import { useLoad } from "../state/async";
import { countSession } from "../state/reality";
import { signOut, standing } from "../state/session";
import { useStore } from "../state/store";
import { isSiteTab } from "../state/tab";
import { Confirm } from "../ui/Confirm";
import { Sheet } from "../ui/Sheet";
import { listed } from "../words";
import { FreshStart } from "../table/FreshStart";
import { SessionFigures } from "./SessionFigures";

/** The balance, which opens the account. */
export function AccountButton({ player }: { player: Account }) {
  // A demo has a currency only for its tables' limits, and its money must not pass for that.
  const currency = player.demo ? "" : player.currency;
  const { balanceUnknown, owedCents, returningCents, inDoubtCents } = standing.get();
  const known = !balanceUnknown;
  const opener = (
    <>
      <Chip value={500n} />
      <span class="unseen">Balance</span>
      <span class="balance">{known ? money(player.balanceCents) : "—"}</span>{" "}
      {currency && <span class="currency">{currency}</span>}
      {player.demo && <span class="currency">DEMO</span>}
      {owedCents !== "0" && <span class="owed"> +{money(owedCents)} on its way</span>}
      {owedCents === "0" && returningCents !== "0" && <span class="owed"> stake coming back</span>}
      {owedCents === "0" && returningCents === "0" && inDoubtCents !== "0" && (
        <span class="owed"> stake being checked</span>
      )}
    </>
  );
  return (
    <Sheet opener={opener} class="purse" title="Your account">
      <p>
        <bdi>{player.name}</bdi>,{" "}
        {known
          ? `you have ${money(player.balanceCents)} ${currency || "in play money"}, besides anything that is on a table. `
          : "the site’s wallet has not answered, so your balance is not known just now. "}
        {owedCents !== "0" &&
          `You are owed ${money(owedCents)} more, which the dealer will keep sending until the site’s wallet takes it. `}
        {returningCents !== "0" &&
          `Stakes of ${money(returningCents)} were not placed, and anything that the wallet took for them is coming back. `}
        {inDoubtCents !== "0" &&
          `Stakes of ${money(inDoubtCents)} were in play before an outage. The house is checking them with the site’s wallet: any result that you were paid stands, and a stake that was never settled will come back. `}
        {player.suspended && "The house has suspended this account."}
      </p>
      <FreshStart />
      {isSiteTab ? <ThisSession /> : <Key />}
    </Sheet>
  );
}

function ThisSession() {
  return (
    <>
      <h3>This session</h3>
      <SessionFigures counted={useLoad(countSession)} />
    </>
  );
}

/** For a player with no site to come in by. */
function Key() {
  const { tableIds, refillCents } = useStore(standing);
  return (
    <>
      <details>
        <summary>Show my token</summary>
        <code class="token">{token.get()}</code>
      </details>
      <p class="fine">
        The token is the key to this account. Keep a copy to play in another browser, or to come back after signing out.
      </p>
      <Confirm opener="Sign out" title="Sign out?" yes="Yes, sign out" no="Stay signed in" onConfirm={signOut}>
        <p>
          This browser will forget your token.{" "}
          {refillCents === "0"
            ? "To come back you will need it, or a new one from the house."
            : "It is this guest account’s only key: without a copy, you lose the balance and the history for good."}
        </p>
        <code class="token">{token.get()}</code>
        {tableIds.length > 0 && (
          <p>
            You will leave your seat at {listed(tableIds)}. A stake not yet dealt is returned. One that is in play stays
            there, and you can lose it: the dealer plays for you, at once if anyone is waiting and otherwise after a
            while.
          </p>
        )}
      </Confirm>
    </>
  );
}
