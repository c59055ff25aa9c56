import type { LaidTile, Play, Train } from "../api/types";
import { Domino } from "../pieces/Domino";
import { classes } from "../words";
import { arm, bounds, type Link, type Placed } from "./bend";
import { End } from "./End";
import type { Picker } from "./usePick";
import { useSize } from "./useSize";

const smallest = 8;
const room: Link = { halves: [0, 0], crosswise: false };

/** The line with room for a tile at each end, at the largest scale that fits. */
function fit(tiles: LaidTile[], leadAt: number, width: number, height: number) {
  const links = tiles.map(({ left, right, crosswise }): Link => ({ halves: [left, right], crosswise }));
  const lead = links[leadAt] ?? room;
  const before = links.slice(0, leadAt).map(({ halves: [a, b], crosswise }): Link => ({ halves: [b, a], crosswise }));
  const start = lead.crosswise ? 0.5 : 1;
  for (let unit = Math.min(46, Math.floor(width / 12.6)); ; unit--) {
    const reach = width / Math.max(unit, smallest) / 2 - 0.25;
    const placed = [
      ...arm([...before.toReversed(), room], start, reach, -1).reverse(),
      { x: 0, y: 0, upright: lead.crosswise, halves: lead.halves },
      ...arm([...links.slice(leadAt + 1), room], start, reach, 1),
    ];
    const { left, right, top, bottom } = bounds(placed);
    if ((bottom - top) * unit <= height || unit <= smallest)
      return { placed, unit, x: (left + right) / 2, y: (top + bottom) / 2 };
  }
}

/** The line of Draw, Block, Partnership and Matador. `plays` tell which tile led, and which came last. */
export function Line({ line, plays, picker }: { line?: Train; plays: Play[]; picker?: Picker }) {
  const { ref, width, height } = useSize<HTMLDivElement>();
  const tiles = line?.tiles ?? [];
  const lays = plays.flatMap((play) => play.move?.lay ?? []);
  const leadAt = lays.length > 0 ? lays.filter((lay) => lay.end === "left").length : Math.floor(tiles.length / 2);
  const latest = picker && (lays.at(-1)?.end === "left" ? 0 : tiles.length - 1);
  const { placed, unit, x, y } = fit(tiles, leadAt, width, height);
  const at = (tile?: Placed) => ({ "--x": (tile?.x ?? 0) - x, "--y": (tile?.y ?? 0) - y });

  return (
    <div class="line" ref={ref} style={{ "--unit": `${unit}px` }} role="group" aria-label="The line">
      {tiles.length > 0 &&
        width > 0 &&
        placed.slice(1, -1).map((tile, i) => (
          <span
            key={i - leadAt}
            class={classes("laid", tile.upright && "upright", i === latest && "latest")}
            style={at(tile)}
          >
            <Domino halves={tile.halves} upright={tile.upright} />
          </span>
        ))}
      {picker &&
        line?.ends.map((end) => {
          const place = placed.at(end.left ? 0 : -1);
          return (
            <span key={end.id} class={classes("laid", place?.upright && "upright")} style={at(place)}>
              <End end={end} picker={picker} />
            </span>
          );
        })}
    </div>
  );
}
