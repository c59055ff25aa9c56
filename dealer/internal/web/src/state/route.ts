import { store } from "./store";

/** The page is named after the #, so a reload returns to it and the server needs no routes. */
export type Route = { page: "lobby" } | { page: "trainer" } | { page: "history" } | { page: "table"; id: string };

function read(): Route {
  const [, page, id] = location.hash.split("/");
  if (page === "table" && id) return { page, id };
  return page === "trainer" || page === "history" ? { page } : { page: "lobby" };
}

export const route = store(read());
addEventListener("hashchange", () => route.set(read()));

export const tableLink = (id: string) => `#/table/${id}`;
