// The site: its page, signing in and out, the launch, and the door to the wallet.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { playerOf, signIn, signOut } from "./players.js";
import { balancesOf, calls, statement } from "./wallet.js";

/** What each of the page's buttons launches. */
const games = new Map([
  ["usd", { tableId: "tiles", currency: "USD", demo: false }],
  ["jpy", { tableId: "tiles-yen", currency: "JPY", demo: false }],
  ["demo", { tableId: "tiles", currency: "USD", demo: true }],
]);

/**
 * @typedef {import("node:http").IncomingMessage} Request
 * @typedef {{status: number, body: any, cookie?: string}} Answer
 */

/**
 * @param {{origin: string, dealer: string, siteToken: string, secret: string}} settings
 * @returns {import("node:http").RequestListener}
 */
export function site({ origin, dealer, siteToken, secret }) {
  const webhook = new Webhook(secret);

  /** @param {string} route @param {object} body @returns {Promise<Answer>} */
  async function callDealer(route, body) {
    const response = await fetch(`${dealer}/v1/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${siteToken}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    return { status: response.status, body: await response.json() };
  }

  /** @param {string} choice @param {Request} request @returns {Promise<Answer>} */
  async function launch(choice, request) {
    const game = games.get(choice);
    const player = playerOf(request);
    if (!game) return { status: 404, body: { message: "There is no such game" } };
    if (!player && !game.demo) return { status: 401, body: { message: "Sign in to play for money" } };
    const who = { externalId: player?.externalId, name: player?.name };
    const { status, body } = await callDealer("launches", { ...who, ...game, returnUrl: origin, realityCheckMinutes: 30 });
    if (body.account && !game.demo) player?.accountIds.add(body.account.id);
    return { status, body: { url: body.url, message: body.message } };
  }

  /** Whoever uses this browser next must not be able to play on. @param {Request} request @returns {Promise<Answer>} */
  async function endSessions(request) {
    for (const id of playerOf(request)?.accountIds ?? []) {
      const ended = await callDealer(`accounts/${id}:endSession`, { requestId: randomUUID() });
      if (ended.status !== 200) return ended;
    }
    signOut(request);
    return { status: 200, body: {} };
  }

  /** @param {string} name @param {Request} request @returns {Promise<Answer>} */
  async function wallet(name, request) {
    if (Number(request.headers["content-length"] ?? Infinity) > 10_000) return { status: 413, body: {} };
    const body = await text(request);
    try {
      webhook.verify(body, /** @type {Record<string, string>} */ (request.headers));
    } catch {
      return { status: 401, body: {} };
    }
    return calls[name](JSON.parse(body));
  }

  /** @param {Request} request @returns {Promise<Answer>} */
  async function answer(request) {
    const [, action, name = ""] = (request.url ?? "").split("/");
    const route = `${request.method} /${action}`;
    if (route === "POST /wallet" && Object.hasOwn(calls, name)) return wallet(name, request);
    if (route === "POST /play") return launch(name, request);
    if (route === "POST /sign-out") return endSessions(request);
    if (route === "POST /sign-in") {
      const cookie = signIn(name);
      return cookie ? { status: 200, body: {}, cookie } : { status: 401, body: { message: "There is no such player" } };
    }
    if (route === "GET /me") {
      const player = playerOf(request);
      return { status: 200, body: player ? { name: player.name, balances: balancesOf(player.externalId) } : {} };
    }
    return { status: 404, body: {} };
  }

  return async (request, response) => {
    if (request.url === "/") {
      response.writeHead(200, { "Content-Type": "text/html" }).end(await readFile(new URL("page.html", import.meta.url)));
      return;
    }
    // A real site gives this to its own staff alone.
    if (request.url === "/statement.csv") {
      response.writeHead(200, { "Content-Type": "text/csv" }).end(statement());
      return;
    }
    const answered = await answer(request).catch((error) => ({ status: 500, body: { message: String(error) }, cookie: "" }));
    if (answered.cookie) response.setHeader("Set-Cookie", answered.cookie);
    response.writeHead(answered.status, { "Content-Type": "application/json" }).end(JSON.stringify(answered.body));
  };
}
