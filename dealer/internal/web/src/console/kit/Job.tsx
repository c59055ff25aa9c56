import type { ComponentChildren } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import type { Watch } from "../api";

export interface Job<T> {
  value?: T;
  error?: string;
  busy: boolean;
  progress?: number;
  start: () => void;
  stop: () => void;
}

/**
 * Runs long work when it is started or, if `eager`, at once. The dealer is told to stop, and the answer
 * is forgotten, as soon as `work` is another function or the screen goes away.
 */
export function useJob<T>(work: (watch: Watch) => Promise<T>, eager = false): Job<T> {
  const [asked, setAsked] = useState<{ work: typeof work; stopped?: boolean }>();
  const order = asked?.work === work ? asked : undefined;
  const wanted = order ? !order.stopped : eager;
  const [state, setState] = useState<{
    work?: typeof work;
    order?: object;
    progress?: number;
    value?: T;
    error?: string;
  }>({});
  useEffect(() => {
    if (!wanted) return;
    const control = new AbortController();
    const tell = (news: typeof state) => control.signal.aborted || setState({ work, order, ...news });
    work({ signal: control.signal, onProgress: (progress) => tell({ progress }) }).then(
      (value) => tell({ value }),
      // A TypeError is how fetch says that the network failed, and a SyntaxError is a proxy's page in place of JSON.
      (error: unknown) =>
        tell({
          error:
            error instanceof TypeError || error instanceof SyntaxError
              ? "the dealer cannot be reached; check your connection"
              : (error as Error).message,
        }),
    );
    return () => control.abort();
  }, [work, order, wanted]);
  const { value, error, progress } = state.work === work && state.order === order ? state : ({} as typeof state);
  return {
    value,
    error,
    progress,
    busy: wanted && value === undefined && error === undefined,
    start: useCallback(() => setAsked({ work }), [work]),
    stop: useCallback(() => setAsked({ work, stopped: true }), [work]),
  };
}

/** A job's button, or its progress. Without `again`, it goes once there is an answer. */
export function JobControl({ job, verb, again }: { job: Job<unknown>; verb: string; again?: string }) {
  if (job.busy) {
    return (
      <div class="working">
        {job.progress ? (
          <progress key="known" aria-label={verb} value={job.progress} />
        ) : (
          <progress aria-label={verb} />
        )}
        <Button class="button small" onPress={job.stop}>
          Stop
        </Button>
      </div>
    );
  }
  const label = job.error ? "Try again" : job.value === undefined ? verb : again;
  return (
    <>
      <Notice error={job.error} />
      {label && <Button onPress={job.start}>{label}</Button>}
    </>
  );
}

/** Room for an answer that is slow to come, so that it pushes nothing down when it does. */
export function Reserved({ children }: { children: ComponentChildren }) {
  return (
    <div class="reserved" tabIndex={0}>
      {children}
    </div>
  );
}

/** A value, once it has stopped changing for a moment. */
export function useDebounced<T>(value: T): T {
  const [latest, setLatest] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setLatest(value), 500);
    return () => clearTimeout(timer);
  }, [value]);
  return latest;
}
