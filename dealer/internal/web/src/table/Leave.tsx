import { money } from "../money";
import { refreshBalance } from "../state/session";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { seatAt } from "./seats";
import type { Sitting } from "./useTable";

/** Leaves for the lobby. From play that is under way it asks first, and stays to show how that ends. */
export function Leave({ sitting }: { sitting: Sitting }) {
  const { view, action } = sitting;
  const seat = seatAt(view, view.position);
  if (!seat || (seat.leaving && !seat.away)) return null;
  if (view.held) {
    return (
      <Confirm
        opener="Leave"
        title="Leave while play is under way?"
        yes="Yes, leave"
        no="Stay"
        onConfirm={sitting.leave}
      >
        <p>
          The dealer will play the rest for you.{" "}
          {view.stakedCents !== "0" &&
            `Your ${money(view.stakedCents)} stays in play: you can lose it, and anything that it wins is paid to you.`}
        </p>
        <p>You can watch how it ends, or take your hand back until then. After that your seat is freed.</p>
      </Confirm>
    );
  }
  async function getUp() {
    const after = await sitting.leave();
    await refreshBalance();
    // The deal may have come first. Then the page stays, to say so and to offer the hand back.
    if (!after?.position) location.hash = "#/";
  }
  return (
    <Button class="button small" onPress={() => action.run(getUp)}>
      Leave
    </Button>
  );
}
