import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Keeps a keyboard player's place. When a render removes the control that had the focus, the focus goes to
 * the container's first `data-landing` element, or waits on the container itself until there is one.
 */
export function useLanding<T extends HTMLElement>() {
  const container = useRef<T>(null);
  useLayoutEffect(() => {
    const here = container.current;
    if (here && (document.activeElement === document.body || document.activeElement === here)) {
      (here.querySelector<HTMLElement>("[data-landing]") ?? here).focus({ preventScroll: true });
    }
  });
  return container;
}
