// Starts the site, and beside it a dealer with a store that goes when this stops.
// PORT is the site's, 3000 by default. PAIGOW names a binary to use in place of building one.
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { site } from "./site.js";

const folder = mkdtempSync(join(tmpdir(), "paigow-site-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const paigow = process.env.PAIGOW ?? join(folder, "paigow");
if (!process.env.PAIGOW) {
  execFileSync("go", ["build", "-o", paigow, "./cmd/paigow"], { cwd: new URL("../..", import.meta.url), stdio: "inherit" });
}

const server = createServer().listen(Number(process.env.PORT ?? 3000), "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const secret = `whsec_${randomBytes(32).toString("base64")}`;
writeFileSync(join(folder, "wallet.secret"), secret);
writeFileSync(
  join(folder, "casino.yaml"),
  `data: data
grpc: 127.0.0.1:0
http: 127.0.0.1:0
currency: USD
origins: ["${origin}"]
wallet: {url: "${origin}/wallet", secret-file: wallet.secret}
brand: {name: Example casino, colour: "#5b2a86"}
tables:
  - {id: tiles}
  - {id: poker, game: poker}
  - {id: tiles-yen, currency: JPY, options: {min-wager: 500, max-wager: 500000}}
`,
);

const dealer = spawn(paigow, ["serve", "--config", join(folder, "casino.yaml")], { stdio: ["ignore", "pipe", "inherit"] });
dealer.on("exit", (status) => process.exit(status ?? 1));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => dealer.kill());

/** @type {Record<string, string>} What the dealer prints as it starts: its addresses, and last its key. */
const said = {};
for await (const line of createInterface(dealer.stdout)) {
  const [name, value] = line.split(/ {2,}/);
  said[name] = value;
  if (name === "Public key") break;
}
const admin = ["admin", "--server", said.gRPC, "--data", said.Data];
const siteToken = execFileSync(paigow, [...admin, "token", "create", "site", "--label", "example site"], { encoding: "utf8" }).trim();

server.on("request", site({ origin, dealer: said.Browser, siteToken, secret }));
console.log(`Site    ${origin}\nDealer  ${said.Browser}\nAdmin   ${paigow} ${admin.join(" ")}`);
