// Who has signed in. A real site asks for a password, and keeps its sessions in its database.
import { randomUUID } from "node:crypto";

/** By the site's own id for each. */
const names = new Map([
  ["mei", "Mei"],
  ["li", "Li"],
]);

/** @typedef {{externalId: string, name: string, accountIds: Set<string>}} Player Their accounts are those launched so far. */
/** @type {Map<string, Player>} */
const sessions = new Map();

/** @param {import("node:http").IncomingMessage} request */
const sessionOf = (request) => /(?:^|; )session=([^;]+)/.exec(request.headers.cookie ?? "")?.[1] ?? "";

/** @param {import("node:http").IncomingMessage} request */
export const playerOf = (request) => sessions.get(sessionOf(request));

/** Gives the cookie to set, or nothing if there is no such player. @param {string} externalId */
export function signIn(externalId) {
  const name = names.get(externalId);
  if (!name) return undefined;
  const session = randomUUID();
  sessions.set(session, { externalId, name, accountIds: new Set() });
  return `session=${session}; HttpOnly; SameSite=Strict; Path=/`;
}

/** @param {import("node:http").IncomingMessage} request */
export const signOut = (request) => sessions.delete(sessionOf(request));
