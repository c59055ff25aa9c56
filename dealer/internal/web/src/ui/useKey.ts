import { useLayoutEffect } from "preact/hooks";

/** Makes a letter key a shortcut, except while it is being typed into a field or a dialog is open. */
export function useKey(letter: string, onPress?: () => void): void {
  useLayoutEffect(() => {
    const listen = ({ key, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      const elsewhere = document.querySelector("dialog[open], :is(input, select):focus");
      if (key.toLowerCase() === letter && !(repeat || ctrlKey || metaKey || altKey || elsewhere)) onPress?.();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [letter, onPress]);
}
