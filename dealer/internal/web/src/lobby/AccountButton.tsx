import { token } from "../api/http";
import type { Account } from "../api/types";
import { rich, t } from "../language/say";
import { money } from "../money";
import { Chip } from "../pieces/Chips";
import { useLoad } from "../state/async";
import { countSession } from "../state/reality";
import { signOut, standing } from "../state/session";
import { useStore } from "../state/store";
import { isSiteTab } from "../state/tab";
import { FreshStart } from "../table/FreshStart";
import { shownName } from "../table/names";
import { Confirm } from "../ui/Confirm";
import { Sheet } from "../ui/Sheet";
import { classes, listed, paragraph } from "../words";
import { SessionFigures } from "./SessionFigures";

/** The balance, which opens the account. */
export function AccountButton({ player }: { player: Account }) {
  // A demo has a currency only for its tables' limits, and its money must not pass for that.
  const currency = player.demo ? "" : player.currency;
  const { balanceUnknown, owedCents, returningCents, inDoubtCents } = standing.get();
  const known = !balanceUnknown;
  const isOwed = [owedCents, returningCents, inDoubtCents].some((cents) => cents !== "0");
  const has = { name: <bdi>{shownName(player.name)}</bdi>, amount: money(player.balanceCents), currency };
  const opener = (
    <>
      <Chip value={500n} />
      <span class="unseen">{t("Balance")}</span>
      <span class="balance">{known ? money(player.balanceCents) : "—"}</span>{" "}
      {currency && <span class="currency">{currency}</span>}
      {player.demo && <span class="currency">{t("DEMO")}</span>}
      {owedCents !== "0" && <span class="owed"> {t("+{amount} on its way", { amount: money(owedCents) })}</span>}
      {owedCents === "0" && returningCents !== "0" && <span class="owed"> {t("stake coming back")}</span>}
      {owedCents === "0" && returningCents === "0" && inDoubtCents !== "0" && (
        <span class="owed"> {t("stake being checked")}</span>
      )}
    </>
  );
  return (
    <Sheet
      opener={opener}
      class={classes(
        "purse",
        (!!currency || player.demo) && "with-currency",
        isOwed && "with-owed",
        money(player.balanceCents).length > 9 && "long",
      )}
      title={t("Your account")}
    >
      <p>
        {!known
          ? rich("{name}, the site’s wallet has not answered, so your balance is not known just now.", has)
          : currency
            ? rich("{name}, you have {amount} {currency}, besides anything that is on a table.", has)
            : rich("{name}, you have {amount} in play money, besides anything that is on a table.", has)}{" "}
        {paragraph(
          owedCents !== "0" &&
            t("You are owed {amount} more, which the dealer will keep sending until the site’s wallet takes it.", {
              amount: money(owedCents),
            }),
          returningCents !== "0" &&
            t("Stakes of {amount} were not placed, and anything that the wallet took for them is coming back.", {
              amount: money(returningCents),
            }),
          inDoubtCents !== "0" &&
            t(
              "Stakes of {amount} were in play before an outage. The house is checking them with the site’s " +
                "wallet: any result that you were paid stands, and a stake that was never settled will come back.",
              { amount: money(inDoubtCents) },
            ),
          player.suspended && t("The house has suspended this account."),
        )}
      </p>
      <FreshStart />
      {isSiteTab ? <ThisSession /> : <Key />}
    </Sheet>
  );
}

function ThisSession() {
  return (
    <>
      <h3>{t("This session")}</h3>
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
        <summary>{t("Show my token")}</summary>
        <code class="token">{token.get()}</code>
      </details>
      <p class="fine">
        {t(
          "The token is the key to this account. Keep a copy to play in another browser, or to come back after signing out.",
        )}
      </p>
      <Confirm
        opener={t("Sign out")}
        title={t("Sign out?")}
        yes={t("Yes, sign out")}
        no={t("Stay signed in")}
        onConfirm={signOut}
      >
        <p>
          {paragraph(
            t("This browser will forget your token."),
            refillCents === "0"
              ? t("To come back you will need it, or a new one from the house.")
              : t(
                  "It is this guest account’s only key: without a copy, you lose the balance and the history for good.",
                ),
          )}
        </p>
        <code class="token">{token.get()}</code>
        {tableIds.length > 0 && (
          <p>
            {t(
              "You will leave your seat at {tables}. A stake not yet dealt is returned. One that is in play stays " +
                "there, and you can lose it: the dealer plays for you, at once if anyone is waiting and otherwise " +
                "after a while.",
              { tables: listed(tableIds) },
            )}
          </p>
        )}
      </Confirm>
    </>
  );
}
