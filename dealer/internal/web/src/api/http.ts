import { languageTag, t } from "../language/say";
import { store, stored } from "../state/store";
import { isSiteTab } from "../state/tab";
import type { Sent } from "./types";

/** The bearer token, or "" before signing in. A launch's is never stored, and leaves a guest's as it is. */
export const token = isSiteTab ? store("") : stored("token", "");

/** Why the dealer stopped taking the token. It is `known` if this dealer issued it. */
export interface Lapse {
  cause: string;
  known: boolean;
}

/** It is kept like the token, so that a reload and the other tabs give the same cause. */
export const lapse = isSiteTab ? store<Lapse | null>(null) : stored<Lapse | null>("lapse", null);

/** The dealer's answer to a call that it will not carry out. The reasons are those of reason.proto. */
export class Refusal extends Error {
  readonly reason: string;
  readonly metadata: Record<string, string | undefined>;
  /** The milliseconds after which a limit will have passed, if it is one that soon does. */
  readonly retryAfter?: number;

  constructor(status: Status) {
    super(status.message ?? t("the dealer refused"));
    const info = status.details?.find((detail) => detail.reason);
    this.reason = info?.reason ?? "";
    this.metadata = info?.metadata ?? {};
    const delay = status.details?.find((detail) => detail.retryDelay)?.retryDelay;
    if (delay) this.retryAfter = parseFloat(delay) * 1000;
  }
}

/** The dealer has not answered a call, however often it was sent. */
export class Unreachable extends Error {
  // It is worded when it is read, which may be after the language has been chosen.
  override get message(): string {
    return t("the dealer cannot be reached; check your connection");
  }
}

export interface Status {
  code?: number;
  message?: string;
  details?: { reason?: string; metadata?: Record<string, string>; retryDelay?: string }[];
}

/** The gRPC codes that say nothing of the request itself: cancelled, deadline exceeded and unavailable. */
const passing = [1, 4, 14];

/** The error that a status stands for. One that refuses the token in use also signs the player out. */
export function errorOf(status: Status, bearer: string): Error {
  if (status.code === undefined || passing.includes(status.code)) return new Error(status.message);
  const refusal = new Refusal(status);
  if (refusal.reason === "TOKEN_INVALID" && bearer && bearer === token.get()) {
    lapse.set({ cause: refusal.message, known: !!refusal.metadata.token });
    token.set("");
  }
  return refusal;
}

/** A path with those fields of a request that are set. */
export function withQuery(path: string, query: object): string {
  const given = Object.entries(query).flatMap(([key, value]) => (value ? [[key, String(value)]] : []));
  return `${path}?${new URLSearchParams(given).toString()}`;
}

/** Sends one request. It throws a Refusal if the dealer said no; any other error is worth another try. */
export async function send(
  path: string,
  init: { body?: object; signal: AbortSignal; bearer?: string; method?: string; language?: string },
) {
  const { body, signal, bearer = token.get() } = init;
  const response = await fetch(`v1/${path}`, {
    method: init.method ?? (body ? "POST" : "GET"),
    headers: {
      "Accept-Language": init.language ?? languageTag(),
      ...(body && { "Content-Type": "application/json" }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
    },
    body: body && JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const answer = (await response.json()) as Status & { error?: Status };
  throw errorOf(answer.error ?? answer, bearer);
}

/** Waits before another try: longer after each failure, and unevenly so that clients do not return all at once. */
export function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, Math.min(200 * 2 ** failures, 2000) * (0.5 + Math.random())));
}

/** How long a call may wait for a busy dealer. Being refused, it has done nothing, so any call can be sent again. */
const busyPatience = 20_000;

export interface CallOptions {
  patience?: number;
  /** How long one try may take. */
  timeout?: number;
  bearer?: string;
  method?: string;
  /** The language to answer in, if not the page's. */
  language?: string;
}

/**
 * Makes a call, and repeats it for `patience` milliseconds while the dealer is out of reach.
 * Each try has the same body and so the same request id, which is why none can act twice.
 */
export async function call<Response>(path: string, body?: object, options: CallOptions = {}) {
  const { patience = 8000, timeout = 15_000, bearer = token.get(), method, language } = options;
  const start = Date.now();
  for (let failures = 0; ; failures++) {
    // A bet that was waiting for the dealer must not be placed after its player has gone.
    if (options.bearer === undefined && token.get() !== bearer) throw new Error(t("you have signed out"));
    try {
      const response = await send(path, { body, bearer, method, language, signal: AbortSignal.timeout(timeout) });
      return (await response.json()) as Sent<Response>;
    } catch (error) {
      if (error instanceof Refusal) {
        const wait = error.retryAfter;
        if (wait === undefined || Date.now() + wait > start + busyPatience) throw error;
        await new Promise((resolve) => setTimeout(resolve, wait));
      } else if (Date.now() >= start + patience) {
        throw new Unreachable(undefined, { cause: error });
      }
      await backOff(failures);
    }
  }
}

/** 128 random bits, for a request id or a client seed. Unlike randomUUID, this works on plain HTTP. */
export function randomId(): string {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
