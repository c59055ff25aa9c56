// The fair shuffle, redone with WebCrypto. It shares no code with the dealer's.
import { hex } from "../api/http";

type Bytes = Uint8Array<ArrayBuffer>;

/** Gives a number from 0 to n − 1. */
export type Below = (n: number) => Promise<number>;

const unhex = (text: string): Bytes => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const bigEndian = (n: number) => [n >>> 24, (n >>> 16) & 255, (n >>> 8) & 255, n & 255];

async function hmacWith(secret: Bytes | ArrayBuffer) {
  const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return (message: number[]) => crypto.subtle.sign("HMAC", key, Uint8Array.from(message));
}

export async function commitmentOf(serverSeed: string): Promise<string> {
  return hex(new Uint8Array(await crypto.subtle.digest("SHA-256", unhex(serverSeed))));
}

/** The stream of chance that a round's seeds give. */
export async function chance(serverSeed: string, table: string, round: string, clientSeeds: string[]): Promise<Below> {
  const message = ["paigow-shuffle-v1", table, round, ...clientSeeds].flatMap((field) => {
    const bytes = new TextEncoder().encode(field);
    return [...bigEndian(bytes.length), ...bytes];
  });
  const block = await hmacWith(await (await hmacWith(unhex(serverSeed)))(message));

  let words = new DataView(new ArrayBuffer(0));
  let read = 0;
  return async (n) => {
    for (;;) {
      if (read % 8 === 0) words = new DataView(await block(bigEndian(read / 8)));
      const word = words.getUint32(4 * (read++ % 8));
      if (word < 2 ** 32 - (2 ** 32 % n)) return word % n;
    }
  };
}

export async function shuffled(startOrder: string[], below: Below): Promise<string[]> {
  const pieces = [...startOrder];
  for (let i = pieces.length - 1; i > 0; i--) {
    const j = await below(i + 1);
    [pieces[i], pieces[j]] = [pieces[j] ?? "", pieces[i] ?? ""];
  }
  return pieces;
}
