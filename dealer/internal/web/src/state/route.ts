import { store } from "./store";

/** The page is named after the #, so a reload returns to it and the server needs no routes. */
export type Route =
  | { page: "lobby" }
  | { page: "trainer" }
  | { page: "drill" }
  | { page: "history"; query: string }
  | { page: "round"; id: string; round: string }
  | { page: "table"; id: string };

function read(): Route {
  const [path = "", query = ""] = location.hash.split("?");
  const [, page, id, round] = path.split("/");
  if (page === "table" && id) return { page, id };
  if (page === "round" && id && round) return { page, id, round };
  if (page === "history") return { page, query };
  return page === "trainer" || page === "drill" ? { page } : { page: "lobby" };
}

/** The query that is in the address now. The store hears of a change only later. */
export const currentQuery = () => location.hash.split("?")[1] ?? "";

export const route = store(read());
addEventListener("hashchange", () => route.set(read()));

export const tableLink = (id: string) => `#/table/${id}`;
export const roundLink = (id: string, round: string) => `#/round/${id}/${round}`;
