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

/** A button for what must happen once, so a held key is ignored. A stray tap is kept from it by steady.ts. */
export function Button({ onPress, class: style = "button", label, disabled, landing, children }: Props) {
  return (
    <button
      type="button"
      class={style}
      aria-label={label}
      aria-disabled={disabled}
      data-landing={landing || undefined}
      onClick={() => {
        if (!disabled) onPress();
      }}
      onKeyDown={(event) => {
        if (event.repeat && event.key === "Enter") event.preventDefault();
      }}
    >
      {children}
    </button>
  );
}
