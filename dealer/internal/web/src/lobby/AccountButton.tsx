import { token } from "../api/http";
import type { Account } from "../api/types";
import { money } from "../money";
import { Chip } from "../pieces/Chips";
import { info, signOut, unknownBalance } from "../state/session";
import { site } from "../state/site";
import { Button } from "../ui/Button";
import { Sheet } from "../ui/Sheet";

/** The balance, which opens the account. */
export function AccountButton({ player }: { player: Account }) {
  const currency = info.get()?.currency;
  const known = player.balanceCents !== unknownBalance;
  const opener = (
    <>
      <Chip value={500n} />
      <span class="unseen">Balance</span>
      <span class="balance">{known ? money(player.balanceCents) : "—"}</span> {currency}
    </>
  );
  return (
    <Sheet opener={opener} class="purse" title="Your account">
      <p>
        <bdi>{player.name}</bdi>,{" "}
        {known
          ? `you have ${money(player.balanceCents)} ${currency || "in play money"}, besides anything that is on a table. `
          : "the site’s wallet is not answering, so your balance is not known just now. "}
        {player.suspended && "The house has suspended this account."}
      </p>
      {site.get()?.account?.id !== player.id && <Key />}
    </Sheet>
  );
}

/** For a player with no site to come in by. */
function Key() {
  return (
    <>
      <details>
        <summary>Show my token</summary>
        <code class="token">{token.get()}</code>
      </details>
      <p class="fine">
        The token is the only key to this account. Keep a copy to play in another browser, or to come back after signing
        out.
      </p>
      <Button onPress={signOut}>Sign out</Button>
    </>
  );
}
