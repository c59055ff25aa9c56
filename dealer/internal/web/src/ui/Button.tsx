import type { ComponentChildren } from "preact";

interface Props {
  onPress: () => void;
  class?: string;
  label?: string;
  /** The button stays in the tab order, so that a keyboard does not lose its place. */
  disabled?: boolean;
  /** Takes the focus when the control that had it goes away. Never a button that stakes money. */
  landing?: boolean;
  /** Quick clicks are meant, as when drawing several tiles. */
  repeatable?: boolean;
  children: ComponentChildren;
}

let lastTap = { x: 0, y: 0, timeStamp: -Infinity };

/** A mouse counts its clicks. Not every touch screen does, so there a second tap is told by time and place. */
function isSecond({ detail, x, y, timeStamp }: MouseEvent): boolean {
  const again = timeStamp - lastTap.timeStamp < 400 && Math.hypot(x - lastTap.x, y - lastTap.y) < 30;
  lastTap = { x, y, timeStamp };
  return detail > 1 || (detail === 1 && again && matchMedia("(pointer: coarse)").matches);
}

/**
 * A button for what must happen once. The dealer can answer between the two clicks of a double click,
 * and the second would land on whatever took the button's place. So that one is ignored, as is a held key.
 */
export function Button({ onPress, class: style = "button", label, disabled, landing, repeatable, children }: Props) {
  return (
    <button
      type="button"
      class={style}
      aria-label={label}
      aria-disabled={disabled}
      data-landing={landing || undefined}
      onClick={(event) => {
        if ((!isSecond(event) || repeatable) && !disabled) onPress();
      }}
      onKeyDown={(event) => {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      }}
    >
      {children}
    </button>
  );
}
