import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { tellOfError } from "./parent";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export interface Loaded<T> {
  value?: T;
  error?: string;
  /** Loads again, and keeps the value meanwhile. */
  reload: () => void;
}

/** Calls `load` now, and again whenever it is another function. An answer to an earlier one is never given. */
export function useLoad<T>(load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<{ load?: typeof load; value?: T; error?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => {
        if (wanted) setState({ load, value });
      },
      (error: unknown) => {
        if (!wanted) return;
        tellOfError(error);
        setState((old) => ({ ...(old.load === load && old), load, error: messageOf(error) }));
      },
    );
    return () => {
      wanted = false;
    };
  }, [load, tries]);
  const reload = useCallback(() => setTries((n) => n + 1), []);
  return state.load === load ? { value: state.value, error: state.error, reload } : { reload };
}

export interface Action {
  /** Starts a task, unless one is under way. */
  run: (task: () => Promise<unknown>) => void;
  busy: boolean;
  error?: string;
  dismiss: () => void;
}

/** Runs what the player asks for, one thing at a time, and keeps the error to show beside it. */
export function useAction(): Action {
  // State changes only at the next render, and a second click can come sooner.
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const dismiss = useCallback(() => setState(({ busy }) => ({ busy })), []);
  function run(task: () => Promise<unknown>) {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    const finish = (error?: string) => {
      running.current = false;
      setState({ busy: false, error });
    };
    task().then(
      () => finish(),
      (error: unknown) => {
        tellOfError(error);
        finish(messageOf(error));
      },
    );
  }
  return { ...state, run, dismiss };
}
