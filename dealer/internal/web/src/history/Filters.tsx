import { useLayoutEffect, useState } from "preact/hooks";
import { listTables } from "../api/dealer";
import { t } from "../language/say";
import { useLoad } from "../state/async";
import { allGames } from "../state/games";
import { currentQuery } from "../state/route";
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
      const next = new URLSearchParams(currentQuery());
      if (value) next.set(key, value);
      else next.delete(key);
      location.replace(`#/history?${next.toString()}`);
    },
  });
  return (
    <div class="filters">
      <label class="field">
        <span>{t("Game")}</span>
        <select {...bound("game")}>
          <option value="">{t("All")}</option>
          {allGames().map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>{t("Table")}</span>
        <select {...bound("table")}>
          <option value="">{t("All")}</option>
          {ids.map((id) => (
            <option key={id} value={id}>
              {id}
            </option>
          ))}
        </select>
      </label>
      <label class="field">
        <span>{t("Round")}</span>
        <input
          inputMode="numeric"
          placeholder={t("Any")}
          {...bound("round")}
          value={typed ?? filter.get("round") ?? ""}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <label class="field">
        <span>{t("From")}</span>
        <input type="date" max={lastDay} {...bound("from")} />
      </label>
      <label class="field">
        <span>{t("To")}</span>
        <input type="date" max={lastDay} {...bound("to")} />
      </label>
    </div>
  );
}
