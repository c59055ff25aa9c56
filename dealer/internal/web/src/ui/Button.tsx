import type { ComponentChildren } from "preact";

interface Props {
  onPress: () => void;
  class?: string;
  label?: string;
  /** The button stays in the tab order, so that a keyboard does not lose its place. */
  disabled?: boolean;
  /** Takes the focus when the control that had it goes away. Never a button that stakes money. */
  landing?: boolean;
  children: ComponentChildren;
}

/**
 * A button for what must happen once. The dealer can answer between the two clicks of a double click,
 * and the second would land on whatever took the button's place. So that one is ignored, as is a held key.
 */
export function Button({ onPress, class: style = "button", label, disabled, landing, children }: Props) {
  return (
    <button
      type="button"
      class={style}
      aria-label={label}
      aria-disabled={disabled}
      data-landing={landing || undefined}
      onClick={(event) => {
        if (!disabled && event.detail < 2) onPress();
      }}
      onKeyDown={(event) => {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      }}
    >
      {children}
    </button>
  );
}
