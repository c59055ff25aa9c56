// The way being worked on. It outlasts a look at another screen.
import { store } from "../../state/store";
import { base64, type Uploaded } from "../kit/upload";
import type { WayDraft } from "../types";

/** A way by its name, a file as it was uploaded, or what has been typed. The dealer gives the text of the first two. */
export type Draft = { game: string } & ({ name: string } | Uploaded | { text: string });

export const draft = store<Draft>({ game: "tiles", text: "" });

let own = draft.get();
draft.subscribe(() => {
  const way = draft.get();
  if (!("name" in way)) own = way;
});

/** What was last typed or uploaded, which a look at a named way does not lose. */
export const ownDraft = (game: string): Draft => ({ ...own, game });

/** As base64, this is as much as one request can hold. */
const mostBytes = 750 << 10;

export function checkSize(bytes: number): void {
  if (bytes > mostBytes)
    throw new Error('a way over 750 KiB is installed with "paigow admin way install", and can then be chosen here');
}

export function encoded(content: Uint8Array | string): string {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  checkSize(bytes.length);
  return base64(bytes);
}

export function requestOf(way: Draft): WayDraft {
  if ("name" in way) return way;
  return "file" in way ? { ...way, file: encoded(way.file) } : { game: way.game, file: encoded(way.text) };
}
