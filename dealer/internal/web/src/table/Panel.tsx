import type { ComponentChildren } from "preact";
import type { Choice } from "../api/types";
import { Button } from "../ui/Button";
import { useLanding } from "../ui/focus";
import { Notice } from "../ui/Notice";
import { Timer } from "../ui/Timer";
import { classes } from "../words";
import { canSit, isAwaited, seatAt } from "./seats";
import type { Sitting } from "./useTable";

const halts: Record<string, string | undefined> = {
  TABLE_STATUS_PAUSED: "The table is paused",
  TABLE_STATUS_CLOSED: "The table has closed",
};

/** Where the player acts: what the table is waiting for, the timer, the controls and any refusal. */
export function Panel({
  sitting,
  prompt,
  children,
}: {
  sitting: Sitting;
  prompt: string;
  children: ComponentChildren;
}) {
  const { view, action } = sitting;
  const { leaving, away, unseated } = seatAt(view, view.position) ?? {};
  const panel = useLanding<HTMLElement>();
  return (
    <section
      class={classes("panel controls", isAwaited(view) && "awaited")}
      aria-label="Your move"
      aria-busy={action.busy}
      tabIndex={-1}
      ref={panel}
    >
      <header>
        <h2 aria-live="polite">{halts[view.table?.status ?? ""] ?? prompt}</h2>
        {view.deadline && <Timer key={view.deadline} deadline={view.deadline} />}
      </header>
      {children}
      {view.position === 0 && <p class="fine">You are watching{canSit(view) ? "." : ", as no seat is open."}</p>}
      {leaving && !away && <p class="fine">You have left, and the dealer is playing on for you.</p>}
      {away && <p class="fine">You missed two turns, so the dealer is moving for you.</p>}
      {unseated && <p class="fine">The house will free your seat when this is over.</p>}
      {(canSit(view) || leaving) && (
        <Button class="button primary" onPress={() => action.run(() => sitting.sit())}>
          {away ? "I’m back" : leaving ? "Take your hand back" : "Take a seat"}
        </Button>
      )}
      <Notice error={action.error} />
    </section>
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
      repeatable={!!move.draw}
      onPress={() => sitting.action.run(() => sitting.move(move))}
    >
      {choice.label}
    </Button>
  ) : null;
}
