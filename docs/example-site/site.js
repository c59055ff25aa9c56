// The site: its page, the launch, and the door to the wallet.
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { balanceOf, calls, statement } from "./wallet.js";

/** A real site knows who has signed in. */
const player = { externalId: "mei", name: "Mei" };

/**
 * @param {{origin: string, dealer: string, siteToken: string, secret: string}} settings
 * @returns {import("node:http").RequestListener}
 */
export function site({ origin, dealer, siteToken, secret }) {
  const webhook = new Webhook(secret);

  async function launch() {
    const response = await fetch(`${dealer}/v1/launches`, {
      method: "POST",
      headers: { Authorization: `Bearer ${siteToken}`, "Content-Type": "application/json" },
      body: JSON.stringify({ ...player, tableId: "tiles", returnUrl: origin }),
    });
    return { status: response.status, body: await response.json() };
  }

  /** @param {string} name @param {import("node:http").IncomingMessage} request */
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

  /** @param {import("node:http").IncomingMessage} request */
  async function answer(request) {
    const route = `${request.method} ${request.url}`;
    const name = route.replace("POST /wallet/", "");
    if (Object.hasOwn(calls, name)) return wallet(name, request);
    if (route === "POST /play") return launch();
    if (route === "GET /balance") return { status: 200, body: { cents: String(balanceOf(player.externalId)) } };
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
    const { status, body } = await answer(request).catch((error) => ({ status: 500, body: { message: String(error) } }));
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  };
}
