import { useLayoutEffect, useState } from "preact/hooks";

/** A value that components can follow. */
export interface Store<T> {
  get: () => T;
  set: (value: T) => void;
  subscribe: (listener: () => void) => () => void;
}

export function store<T>(value: T): Store<T> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A store that outlives a reload and is shared between tabs. Where storage is barred or full, it lasts as long as the page. */
export function stored<T>(name: string, usual: T): Store<T> {
  const key = `paigow.${name}`;
  const read = (): T => {
    try {
      return (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? usual;
    } catch {
      return usual;
    }
  };
  const memory = store(read());
  addEventListener("storage", (event) => {
    if (event.key === key) memory.set(read());
  });
  // A page that was kept for Back has missed those events, a signing out among them.
  addEventListener("pageshow", ({ persisted }) => persisted && memory.set(read()));
  return {
    ...memory,
    set(value) {
      memory.set(value);
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The copy in memory will do.
      }
    },
  };
}

export function useStore<T>(source: Store<T>): T {
  const [, setVersion] = useState(0);
  useLayoutEffect(() => source.subscribe(() => setVersion((version) => version + 1)), [source]);
  return source.get();
}
