import type { ComponentChildren } from "preact";
import { useCallback, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Loading, Notice } from "../../ui/Notice";
import { useFresh } from "./fresh";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  figure?: boolean;
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  /** What to say when there are no rows. */
  none: string;
}

/** A table, whose rows become cards on a narrow screen. */
export function Grid<Row>({ label, columns, none, rows, total }: Props<Row> & { rows: Row[]; total?: Row }) {
  if (rows.length === 0) return <p class="fine none">{none}</p>;
  const cells = (row: Row) =>
    columns.map(({ title, cell, figure }) => (
      <td key={title} data-title={title} class={figure ? "figure" : undefined}>
        {cell(row) || undefined}
      </td>
    ));
  return (
    <table class="grid" aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ title, figure }) => (
            <th key={title} class={figure ? "figure" : undefined}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, i) => (
          <tr key={i}>{cells(row)}</tr>
        ))}
      </tbody>
      {total && (
        <tfoot>
          <tr>{cells(total)}</tr>
        </tfoot>
      )}
    </table>
  );
}

type LoadPage<Row> = (pageToken: string) => Promise<[rows: Row[], nextPageToken: string]>;

/** One of the dealer's lists, a page at a time. Another `load` starts from the first page. */
export function Paged<Row>({ load, live, ...grid }: Props<Row> & { load: LoadPage<Row>; live?: boolean }) {
  const [place, setPlace] = useState({ load, trail: [] as string[] });
  const trail = place.load === load ? place.trail : [];
  const pageToken = trail.at(-1) ?? "";
  const page = useFresh(
    useCallback(() => load(pageToken), [load, pageToken]),
    live,
  );
  if (!page.value) return <Loading of={page} />;
  const [rows, next] = page.value;
  return (
    <>
      <Notice error={page.error} />
      <Grid {...grid} rows={rows} />
      {(next || pageToken) && (
        <div class="row">
          <Button
            class="button small"
            disabled={!pageToken}
            onPress={() => setPlace({ load, trail: trail.slice(0, -1) })}
          >
            Previous page
          </Button>
          <Button class="button small" disabled={!next} onPress={() => setPlace({ load, trail: [...trail, next] })}>
            Next page
          </Button>
        </div>
      )}
    </>
  );
}
