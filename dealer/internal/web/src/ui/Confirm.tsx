import type { ComponentChildren } from "preact";
import { useAction } from "../state/async";
import { Button } from "./Button";
import { Notice } from "./Notice";
import { Sheet } from "./Sheet";

interface Props {
  opener: string;
  title: string;
  yes: string;
  no: string;
  onConfirm: () => Promise<unknown>;
  /** What will happen. */
  children: ComponentChildren;
}

/** A button for what cannot be undone, which says what will happen and asks first. */
export function Confirm({ opener, title, yes, no, onConfirm, children }: Props) {
  const action = useAction();
  return (
    <Sheet opener={opener} title={title} narrow>
      {children}
      <Notice error={action.error} />
      <YesOrNo yes={yes} no={no} busy={action.busy} onYes={() => action.run(onConfirm)} />
    </Sheet>
  );
}

/** The two answers at the foot of a dialog. No closes it. */
export function YesOrNo({ yes, no, busy, onYes }: { yes: string; no: string; busy?: boolean; onYes: () => void }) {
  return (
    <div class="buttons even">
      <button class="button primary" onClick={(event) => event.currentTarget.closest("dialog")?.close()}>
        {no}
      </button>
      <Button disabled={busy} onPress={onYes}>
        {yes}
      </Button>
    </div>
  );
}
