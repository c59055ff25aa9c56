// The way being worked on. It outlasts a look at another screen.
import { store } from "../../state/store";
import type { WayDraft } from "../types";

/** A way by its name, a file as it was uploaded, or what has been typed. The dealer gives the text of the first two. */
export type Draft = { game: string } & ({ name: string } | { file: Uint8Array } | { text: string });

export const draft = store<Draft>({ game: "tiles", text: "" });

let own = "";
draft.subscribe(() => {
  const way = draft.get();
  if ("text" in way) own = way.text;
});

/** What was last typed, which a look at a named way does not lose. */
export const ownText = () => own;

/** As base64, this is as much as one request can hold. */
const mostBytes = 750 << 10;

export function checkSize(bytes: number): void {
  if (bytes > mostBytes)
    throw new Error('a way over 750 KiB is installed with "paigow admin way install", and can then be chosen here');
}

export function base64(content: Uint8Array | string): string {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  checkSize(bytes.length);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export const requestOf = (way: Draft): WayDraft =>
  "name" in way ? way : { game: way.game, file: base64("file" in way ? way.file : way.text) };
