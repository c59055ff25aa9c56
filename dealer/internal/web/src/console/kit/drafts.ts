// What a member of staff has typed and not yet sent. It outlasts another screen, a reload and signing out.
// An amount to move is never a draft, since it must not be found in a form and entered twice.
import { stored, useStore, type Store } from "../../state/store";
import { staff } from "../staff";

const drafts = new Map<string, Store<unknown>>();

/** Drafts go by the label of a token, so that they are not the next person's, and outlast the token itself. */
export function draftStore<T>(name: string): Store<T | null> {
  const { label = "", id = "" } = staff.get()?.token ?? {};
  const key = `draft.${label || id}.${name}`;
  const draft = drafts.get(key) ?? stored<unknown>(key, null);
  drafts.set(key, draft);
  return draft as Store<T | null>;
}

/** Like useState. Setting it to null forgets the draft. `usual` must be the same value at each render. */
export function useDraft<T>(name: string, usual: T): [T, (value: T | null) => void] {
  const draft = draftStore<T>(name);
  return [useStore(draft) ?? usual, draft.set];
}

function isStored(key: string, draft: unknown): boolean {
  try {
    return localStorage.getItem(`paigow.${key}`) === JSON.stringify(draft);
  } catch {
    return false;
  }
}

// Where storage is barred or full, the browser asks before it leaves the page.
addEventListener("beforeunload", (event) => {
  if ([...drafts].some(([key, draft]) => draft.get() !== null && !isStored(key, draft.get()))) event.preventDefault();
});
