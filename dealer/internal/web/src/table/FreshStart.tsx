import { refillGuest } from "../api/dealer";
import { t } from "../language/say";
import { money } from "../money";
import { useAction } from "../state/async";
import { account, refreshBalance, standing } from "../state/session";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

/** More play money, for a guest or a demo's player who has less than they began with and nothing in play. */
export function FreshStart({ primary }: { primary?: boolean }) {
  const [player, { refillCents }] = [useStore(account), useStore(standing)];
  const action = useAction();
  if (refillCents === "0" || player?.inPlayCents !== "0" || BigInt(player.balanceCents) >= BigInt(refillCents))
    return null;
  return (
    <>
      <Button
        class={primary ? "button primary" : "button"}
        disabled={action.busy}
        onPress={() => action.run(() => refillGuest().then(refreshBalance))}
      >
        {t("Start afresh with {amount}", { amount: money(refillCents) })}
      </Button>
      <Notice error={action.error} />
    </>
  );
}
