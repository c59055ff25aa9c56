import { useCallback, useEffect, useRef } from "preact/hooks";
import { useLoad, type Loaded } from "../../state/async";
import { store } from "../../state/store";

/** Counts the changes that this console has asked for. */
export const changes = store(0);

const liveEvery = 2000;

/** Loads again after each change and, if it is live, every two seconds while the tab is shown. */
export function useFresh<T>(load: () => Promise<T>, live = false): Loaded<T> {
  const loading = useRef(0);
  const loaded = useLoad(
    useCallback(() => {
      loading.current++;
      return load().finally(() => loading.current--);
    }, [load]),
  );
  const { reload } = loaded;
  useEffect(() => changes.subscribe(reload), [reload]);
  useEffect(() => {
    if (!live) return;
    const ticker = setInterval(() => document.hidden || loading.current > 0 || reload(), liveEvery);
    return () => clearInterval(ticker);
  }, [live, reload]);
  return loaded;
}
