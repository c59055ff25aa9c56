import { useStore } from "../../state/store";
import { Button } from "../../ui/Button";
import { when } from "../format";
import { ask } from "../kit/Asking";
import { Section } from "../kit/controls";
import { carryOut, forget, sending, unanswered, type Order } from "./orders";

function askToResend(order: Order): void {
  ask({
    title: "Send it again?",
    words: [
      `${order.words}, ordered at ${when(order.time)}.`,
      "If it was done then, nothing more moves, and you are shown that transfer. If not, it is done now.",
    ],
    verb: "Send it",
    act: () => carryOut(order),
  });
}

function askToForget(order: Order): void {
  ask({
    title: "Forget the order?",
    words: ["This undoes nothing. If it is among the account's transfers, it was done, and must not be entered again."],
    verb: "Forget it",
    act() {
      forget(order);
      return Promise.resolve("The order is forgotten.");
    },
  });
}

/** An account's order that may or may not have been carried out, if it has one. */
export function Unanswered({ accountId }: { accountId: string }) {
  const order = useStore(unanswered)[accountId];
  if (useStore(sending) || !order) return null;
  return (
    <Section title="An order had no answer">
      <p class="warning">
        {order.words}, ordered at {when(order.time)}, may or may not have been done. Settle it before you move more of
        this player's money.
      </p>
      <div class="row">
        <Button class="button primary" onPress={() => askToResend(order)}>
          Send it again
        </Button>
        <Button onPress={() => askToForget(order)}>Forget the order</Button>
      </div>
    </Section>
  );
}
