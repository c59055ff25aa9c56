import type { View } from "../api/types";
import { t } from "../language/say";
import { money } from "../money";
import { refreshBalance } from "../state/session";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { heldUntil, isAwaited, seatAt } from "./seats";
import type { Sitting } from "./sitting";

/** Leaves for the lobby. From play that is under way it asks first, and stays to show how that ends. */
export function Leave({ sitting }: { sitting: Sitting }) {
  const { view, action } = sitting;
  const seat = seatAt(view, view.position);
  if (!seat || (seat.leaving && !seat.away)) return null;
  if (view.held) {
    return (
      <Confirm
        opener={t("Leave")}
        title={t("Leave while play is under way?")}
        yes={t("Yes, leave")}
        no={t("Stay")}
        onConfirm={() => sitting.leave()}
      >
        <IfYouLeave view={view} />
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
      {t("Leave")}
    </Button>
  );
}

/** What becomes of a hand or match under way, if its player leaves. */
export function IfYouLeave({ view }: { view: View }) {
  const until = heldUntil(view);
  return (
    <>
      {view.stakedCents !== "0" && (
        <p>
          {t("Your {stake} stays in play: you can lose it, and anything that it wins is paid to you.", {
            stake: money(view.stakedCents),
          })}
        </p>
      )}
      <p>
        {until
          ? t(
              "The dealer will hold your hand until {until}, and you can take it back. After that, or as soon as " +
                "somebody else wants the table, it plays the rest for you.",
              { until },
            )
          : whatTheDealerDoes(view)}
      </p>
    </>
  );
}

function whatTheDealerDoes(view: View): string {
  if (view.banked) {
    if (view.banked.setting) return t("Your hands are set, and will be played as they are.");
    return isAwaited(view)
      ? t("The dealer will set your hands the house way at once. You cannot take that back.")
      : t("The dealer will set your hands the house way as soon as it is your turn. You cannot take that back.");
  }
  const company = view.table?.seats.some((seat) => seat.position !== view.position && !seat.bot && !seat.leaving);
  return company
    ? t(
        "The dealer will make each of your moves as soon as it is your turn. Until play ends, you can take back what is left of your hand.",
      )
    : t("The dealer will play the rest for you at once. You cannot take that back.");
}
