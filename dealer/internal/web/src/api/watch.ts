import { tablePath } from "./dealer";
import { backOff, errorOf, Refusal, send, token, type Status } from "./http";
import type { View } from "./types";

/** A connection can die without a word, so a stream that misses its heartbeats for this long is opened again. */
const longestSilence = 40_000;

const hidden = () => document.hidden;

export interface Watcher {
  /** `first` marks the view that opens a stream. */
  onView: (view: View, first: boolean) => void;
  /** The stream broke, and is being opened again. */
  onLost: () => void;
  /** The dealer will not show this table. Nothing follows. */
  onRefusal: (refusal: Refusal) => void;
}

/** Follows a table until the function that it returns is called. Views are whole, so to reconnect is to watch again. */
export function watch(id: string, watcher: Watcher): () => void {
  let stream = new AbortController();
  let stopped = false;
  let silence = 0;
  const reopen = () => stream.abort();
  const heard = () => {
    clearTimeout(silence);
    silence = setTimeout(reopen, longestSilence);
  };

  async function follow() {
    for (let failures = 0; !stopped;) {
      stream = new AbortController();
      // A browser has six connections to a site over HTTP/1.1, for all of its tabs.
      if (hidden()) {
        await new Promise((resolve) => stream.signal.addEventListener("abort", resolve));
        continue;
      }
      heard();
      let first = true;
      const bearer = token.get();
      try {
        for await (const line of lines(await send(`${tablePath(id)}/watch`, { signal: stream.signal, bearer }))) {
          const { result, error } = JSON.parse(line) as { result?: { view: View }; error?: Status };
          if (!result) throw errorOf(error ?? {}, bearer);
          watcher.onView(result.view, first);
          [first, failures] = [false, 0];
          heard();
        }
      } catch (error) {
        if (error instanceof Refusal && error.reason !== "LIMIT_REACHED") {
          watcher.onRefusal(error);
          return;
        }
      }
      if (stream.signal.aborted && (!first || hidden())) continue;
      watcher.onLost();
      await backOff(failures++);
    }
  }

  void follow();
  const events = ["online", "offline", "visibilitychange"];
  for (const event of events) addEventListener(event, reopen);
  return () => {
    stopped = true;
    for (const event of events) removeEventListener(event, reopen);
    clearTimeout(silence);
    stream.abort();
  };
}

export async function* lines(response: Response): AsyncGenerator<string> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const whole = (rest + chunk.value).split("\n");
    rest = whole.pop() ?? "";
    yield* whole.filter(Boolean);
  }
}
