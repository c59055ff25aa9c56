import { listTables } from "../api/dealer";
import { useLoad } from "../state/async";
import { allGames } from "../state/games";
import type { FilterKey } from "./statement";

export function Filters({ query }: { query: string }) {
  const tables = useLoad(listTables).value ?? [];
  const filter = new URLSearchParams(query);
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
          {tables.map(({ id }) => (
            <option key={id} value={id}>
              {id}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>Round</span>
        <input inputMode="numeric" placeholder="Any" {...bound("round")} />
      </label>
      <label class="field">
        <span>From</span>
        <input type="date" {...bound("from")} />
      </label>
      <label class="field">
        <span>To</span>
        <input type="date" {...bound("to")} />
      </label>
    </div>
  );
}
