import { Fragment, type ComponentChildren } from "preact";
import type { Choice } from "../api/types";
import { t } from "../language/say";
import { money } from "../money";
import { account, seats, standing } from "../state/session";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { useLanding } from "../ui/focus";
import { Notice } from "../ui/Notice";
import { Timer } from "../ui/Timer";
import { classes, paragraph } from "../words";
import { FreshStart } from "./FreshStart";
import { LastHand } from "./LastHand";
import { inNames } from "./names";
import { Notices } from "./Notices";
import { freeSeats, heldUntil, isAwaited, isInPlay, isOfTerms, seatAt } from "./seats";
import type { Sitting } from "./sitting";

const halts = (): Record<string, string | undefined> => ({
  TABLE_STATUS_PAUSED: t("The table is paused"),
  TABLE_STATUS_CLOSED: t("The table has closed"),
});

/** Where the player acts: what the table is waiting for, the timer, the controls and any refusal. */
export function Panel({
  sitting,
  prompt,
  price,
  children,
}: {
  sitting: Sitting;
  prompt: string;
  /** The least that the player must have to join in, while they are being asked to. */
  price?: bigint;
  children: ComponentChildren;
}) {
  const { view, action, waitsUntil, lost, unanswered, ended } = sitting;
  // Without a connection the deadline is not known: after an outage, the dealer puts it off.
  const timed = waitsUntil ?? (lost ? undefined : view.deadline);
  const halt = halts()[view.table?.status ?? ""];
  const isHeld = seatAt(view, view.position)?.leaving && heldUntil(view);
  const player = useStore(account);
  // Money in play may be on its way back, and a site's wallet decides for itself.
  const settled = player?.inPlayCents === "0" && !player.wallet;
  const short = price !== undefined && settled && BigInt(player.balanceCents) < price;
  // With real money, bots may still play for no stake.
  const stuck = short && !(view.bots && player.currency && !player.demo);
  // The dealer's notices go back one round, and a player may have been gone for longer.
  const lostSeat = view.position === 0 && !halt && !action.busy && seats.get(sitting.table.id) !== undefined;
  const latest = view.notices.filter((notice, i, all) => isOfTerms(notice) || i >= all.length - 2);
  const notices = lostSeat && latest.length === 0 ? [{ text: t("Your seat was freed while you were away.") }] : latest;
  const wayOut = view.choices.find(({ move }) => move?.sitOut ?? move?.passBank);
  function heading() {
    if (halt) return halt;
    if (isHeld) return t("Your hand is held");
    if (waitsUntil) return t("Your move is waiting");
    if (unanswered) return t("Sending your move…");
    return stuck && wayOut?.move?.passBank ? t("You have too little to bank") : prompt;
  }
  const panel = useLanding<HTMLElement>();
  return (
    <section
      class={classes("panel controls", isAwaited(view) && "awaited")}
      aria-label={t("Your move")}
      aria-busy={action.busy}
      tabIndex={-1}
      ref={panel}
    >
      <header>
        <h2 aria-live="polite">{heading()}</h2>
        {timed && <Timer key={timed} deadline={timed} calm={!!waitsUntil} />}
      </header>
      <Notices notices={notices} />
      {!isInPlay(view) && !ended?.position && <LastHand sitting={sitting} />}
      {short && (
        <>
          <p class="short">
            {paragraph(
              t("You have {balance}, and it takes {price} to play here.", {
                balance: money(player.balanceCents),
                price: money(price),
              }),
              standing.get().refillCents === "0" && t("Ask the house for a deposit."),
            )}
          </p>
          <FreshStart primary />
        </>
      )}
      {stuck ? (
        <ChoiceButton sitting={sitting} choice={wayOut} />
      ) : (
        // New rules get new controls, which neither keep the focus nor take a tap that was meant for the old.
        <Fragment key={view.rulesDigest}>{children}</Fragment>
      )}
      {waitsUntil && (
        <p class="fine">{t("Rounds here last a few seconds at least. Your move is made when that time is up.")}</p>
      )}
      <Seating sitting={sitting} />
      <Notice error={action.error} />
    </section>
  );
}

/** Where the player stands with their seat, if they are not simply in it, and the way back in. */
function Seating({ sitting }: { sitting: Sitting }) {
  const { view, action } = sitting;
  const { leaving, away, unseated } = seatAt(view, view.position) ?? {};
  const until = heldUntil(view);
  const sit = () => action.run(() => sitting.sit());
  if (view.position === 0) {
    if (view.table?.status === "TABLE_STATUS_CLOSED") return <p class="fine">{t("You are watching.")}</p>;
    return (
      <>
        <p class="fine">
          {freeSeats(sitting) > 0
            ? t("You are watching.")
            : t("You are watching. This table is full, so your seat will be at another one like it.")}
        </p>
        <Button class="button primary" onPress={sit}>
          {t("Take a seat")}
        </Button>
      </>
    );
  }
  return (
    <>
      {leaving && until && (
        <p class="fine">
          {t("You have left. The dealer waits until {until}, unless somebody else wants the table.", { until })}
        </p>
      )}
      {leaving && !until && (
        <p class="fine">
          {away
            ? t("You missed two turns, so the dealer is moving for you.")
            : t("You have left, and the dealer is playing on for you.")}
        </p>
      )}
      {unseated && <p class="fine">{t("The house will free your seat when this is over.")}</p>}
      {leaving && (
        <div class="buttons">
          <Button class="button primary" onPress={sit}>
            {away ? t("I’m back") : t("Take your hand back")}
          </Button>
          {until && <Button onPress={() => action.run(() => sitting.leave(true))}>{t("Play it for me")}</Button>}
        </div>
      )}
    </>
  );
}

/** A button for one of the view's choices, in the dealer's words. */
export function ChoiceButton({
  sitting,
  choice,
  primary,
  landing,
}: {
  sitting: Sitting;
  choice?: Choice;
  primary?: boolean;
  landing?: boolean;
}) {
  const move = choice?.move;
  return move ? (
    <Button
      class={classes("button", primary && "primary")}
      landing={landing}
      onPress={() => sitting.action.run(() => sitting.move(move))}
    >
      {inNames(sitting.view, choice.label)}
    </Button>
  ) : null;
}
