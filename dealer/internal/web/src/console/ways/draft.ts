// The ways being worked on. Whatever would replace one that was typed sets it aside first.
import { draftStore, useDraft } from "../kit/drafts";
import { base64, type Uploaded } from "../kit/upload";
import type { WayDraft } from "../types";

/** A way by its name, a file as it was uploaded, or what has been typed. The dealer gives the text of the first two. */
export type Draft = { game: string } & ({ name: string } | Uploaded | { text: string });

/** A way of the manager's own, with the name that they typed to install it under, if they have. */
interface Own {
  way: Draft;
  installAs?: string;
}

interface Desk {
  own: Own;
  /** A shipped or installed way that is shown in place of their own. */
  looking?: Draft;
  /** The latest is first. */
  aside: Own[];
}

const empty: Desk = { own: { way: { game: "tiles", text: "" } }, aside: [] };

export const useDesk = () => useDraft("ways", empty)[0];

export const shownOn = (desk: Desk) => desk.looking ?? desk.own.way;

function update(change: (desk: Desk) => Desk): void {
  const store = draftStore<Desk>("ways");
  store.set(change(store.get() ?? empty));
}

/** A file is still on their disk, so only what was typed is worth keeping. */
const withOwnAside = ({ own, aside }: Desk) => ("text" in own.way && own.way.text.trim() ? [own, ...aside] : aside);

/** Shows a way by its name or, with none, their own again. */
export const lookAt = (name: string) =>
  update((desk) => ({ ...desk, looking: name ? { game: shownOn(desk).game, name } : undefined }));

export const chooseGame = (game: string) =>
  update(({ own, aside }) => ({ own: { ...own, way: { ...own.way, game } }, aside }));

/** Takes another way as their own. It keeps the name that they typed, unless it is made from one that they were looking at. */
export const replaceWith = (way: Draft) =>
  update((desk) => ({
    own: { way, installAs: desk.looking ? undefined : desk.own.installAs },
    aside: withOwnAside(desk),
  }));

/** A key in the editor changes their own way, or begins a new one from the way that they were looking at. */
export function edit(text: string): void {
  update((desk) => {
    const way = { game: shownOn(desk).game, text };
    return desk.looking ? { own: { way }, aside: withOwnAside(desk) } : { ...desk, own: { ...desk.own, way } };
  });
}

export const takeUp = (earlier: Own) =>
  update((desk) => ({ own: earlier, aside: withOwnAside(desk).filter((one) => one !== earlier) }));

export const discard = (earlier: Own) =>
  update((desk) => ({ ...desk, aside: desk.aside.filter((one) => one !== earlier) }));

export const nameAs = (installAs: string) => update((desk) => ({ ...desk, own: { ...desk.own, installAs } }));

/** Has the dealer read their own way again. */
export const reread = () => update((desk) => ({ ...desk, own: { ...desk.own, way: { ...desk.own.way } } }));

/** As base64, this is as much as one request can hold. */
const mostBytes = 750 << 10;

export function checkSize(bytes: number): void {
  if (bytes > mostBytes)
    throw new Error('a way over 750 KiB is installed with "paigow admin way install", and can then be chosen here');
}

export function encoded(text: string): string {
  const bytes = new TextEncoder().encode(text);
  checkSize(bytes.length);
  return base64(bytes);
}

export const requestOf = (way: Draft): WayDraft => ("text" in way ? { game: way.game, file: encoded(way.text) } : way);
