// A tap is aimed at what was on the screen a moment before. The dealer can answer between the two taps of a double
// tap, so the second would land on whatever took the first one's place. Here every control ignores taps until it has
// been at rest for longer than that. One that is at rest has the attribute data-steady.

/** How long a control must be at rest, in milliseconds. */
const restTime = 500;
const surveyEvery = 100;
/** A shift of this many pixels is less than the gap between two controls. */
const slack = 6;

const controls = "button, label.tick";

interface Place {
  /** Its edges on the screen, and in the page's layout, which no scrolling or hovering changes. */
  onScreen: number[];
  inLayout: number[];
  pageHeight: number;
  /** When it came to rest. */
  since: number;
}

const places = new WeakMap<Element, Place>();

function layoutEdges(control: HTMLElement): number[] {
  let [left, top] = [0, 0];
  for (let at: Element | null = control; at instanceof HTMLElement; at = at.offsetParent) {
    left += at.offsetLeft;
    top += at.offsetTop;
  }
  return [left, top, left + control.offsetWidth, top + control.offsetHeight];
}

const differ = (a: number[], b: number[]) => a.some((edge, i) => Math.abs(edge - (b[i] ?? 0)) > slack);

/** What the player scrolls is no surprise to them. A page that changes its height can scroll by itself. */
const hasMoved = (was: Place, is: Place) =>
  differ(was.onScreen, is.onScreen) && (differ(was.inLayout, is.inLayout) || was.pageHeight !== is.pageHeight);

function survey(): void {
  const now = performance.now();
  const pageHeight = document.documentElement.scrollHeight;
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  for (const control of document.querySelectorAll<HTMLElement>(controls)) {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const place = { onScreen: [left, top, right, bottom], inLayout: layoutEdges(control), pageHeight, since: now };
    const was = places.get(control);
    if (was && !hasMoved(was, place)) place.since = was.since;
    // A control under a dialog appears when the dialog closes.
    if (dialog && !dialog.contains(control)) places.delete(control);
    else places.set(control, place);
    control.toggleAttribute("data-steady", now - place.since >= restTime);
  }
}

function guard(event: MouseEvent): void {
  const control = event.target instanceof Element ? event.target.closest(controls) : null;
  // A key is not aimed at a place: it presses what has the focus.
  if (!control || event.detail === 0) return;
  survey();
  // The tap's own time counts, since a busy page hears of it late.
  if (event.timeStamp - (places.get(control)?.since ?? Infinity) >= restTime) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Guards every control that the page has, or will have. */
export function guardControls(): void {
  setInterval(() => document.hidden || survey(), surveyEvery);
  addEventListener("click", guard, { capture: true });
}
