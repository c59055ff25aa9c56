import { store } from "../state/store";

/** The screen is named after the #, as "#/accounts/p-1?day=2026-01-31", so that Back works and a link can be passed on. */
function read() {
  const [path = "", query = ""] = location.hash.split("?");
  const [, screen = "", id = ""] = path.split("/");
  return { screen, id, query: new URLSearchParams(query) };
}

export type Route = ReturnType<typeof read>;

export const route = store(read());
addEventListener("hashchange", () => route.set(read()));

export const link = (path: string, query?: Record<string, string>) =>
  `#/${path}${query ? `?${new URLSearchParams(query).toString()}` : ""}`;

/** Changes a screen's filters, without a step for Back. */
export function refine(changes: Record<string, string>): void {
  const { screen, id, query } = route.get();
  history.replaceState(null, "", link(id ? `${screen}/${id}` : screen, { ...Object.fromEntries(query), ...changes }));
  route.set(read());
}
