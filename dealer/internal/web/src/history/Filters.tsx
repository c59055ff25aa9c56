import { useLayoutEffect, useState } from "preact/hooks";
import { listTables } from "../api/dealer";
import { useLoad } from "../state/async";
import { allGames } from "../state/games";
import type { FilterKey } from "./statement";

/** Without it a browser lets a year run to six digits. */
const lastDay = "9998-12-31";

export function Filters({ query }: { query: string }) {
  const tables = useLoad(listTables).value ?? [];
  const filter = new URLSearchParams(query);
  // A table's id takes in its copies. The address may name one copy, or a table that the lobby does not list.
  const ids = [...new Set([...tables.map(({ id }) => id), filter.get("table") ?? ""])].filter(Boolean);
  // A number counts only once it is whole, and meanwhile the page may be drawn again.
  const [typed, setTyped] = useState<string>();
  useLayoutEffect(() => setTyped(undefined), [query]);
  const bound = (key: FilterKey) => ({
    value: filter.get(key) ?? "",
    onChange: ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
      if (value) filter.set(key, value);
      else filter.delete(key);
      location.replace(`#/history?${filter.toString()}`);
    },
  });
  return (
    <div class="filters">
      <label class="field">
        <span>Game</span>
        <select {...bound("game")}>
          <option value="">All</option>
          {allGames().map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>Table</span>
        <select {...bound("table")}>
          <option value="">All</option>
          {ids.map((id) => (
            <option key={id} value={id}>
              {id}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>Round</span>
        <input
          inputMode="numeric"
          placeholder="Any"
          {...bound("round")}
          value={typed ?? filter.get("round") ?? ""}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        <span>From</span>
        <input type="date" max={lastDay} {...bound("from")} />
      </label>
      <label class="field">
        <span>To</span>
        <input type="date" max={lastDay} {...bound("to")} />
      </label>
    </div>
  );
}
