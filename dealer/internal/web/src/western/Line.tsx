import { useMemo } from "preact/hooks";
import type { Layout, Train, View } from "../api/types";
import { t } from "../language/say";
import { Domino, useNumerals } from "../pieces/Domino";
import { classes } from "../words";
import { arm, bounds, type Link } from "./bend";
import { branched, type Spot } from "./branch";
import { End } from "./End";
import { Trains, type Owners } from "./Trains";
import type { Picker } from "./usePick";
import { useSize } from "./useSize";

/** The fewest pixels to half a tile. At 19, a numeral is 12 px high. */
const smallest = { line: 8, branched: 11, numerals: 19 };
const room: Link = { halves: [0, 0], crosswise: false };

/** The line with room for a tile at each end, at the largest scale that fits. */
function fitLine(line: Train | undefined, leadAt: number, width: number, height: number, least: number) {
  const links = (line?.tiles ?? []).map(({ left, right, crosswise }): Link => ({ halves: [left, right], crosswise }));
  const lead = links[leadAt] ?? room;
  const before = links.slice(0, leadAt).map(({ halves: [a, b], crosswise }): Link => ({ halves: [b, a], crosswise }));
  const start = lead.crosswise ? 0.5 : 1;
  for (let unit = largest(width); unit >= least; unit--) {
    const reach = width / unit / 2 - 0.25;
    const spots = [
      ...arm([...before.toReversed(), room], start, reach, -1).reverse(),
      { x: 0, y: 0, upright: lead.crosswise, halves: lead.halves },
      ...arm([...links.slice(leadAt + 1), room], start, reach, 1),
    ].map((placed, i): Spot => ({ ...placed, train: 0, index: i - 1 }));
    const { top, bottom } = bounds(spots);
    if ((bottom - top) * unit <= height) return { spots, unit };
  }
  return undefined;
}

function fitBranches(trains: Train[], width: number, height: number, least: number) {
  for (let unit = largest(width); unit >= least; unit -= Math.ceil(unit / 14)) {
    const spots = branched(trains, width / unit - 0.3, height / unit - 0.3);
    if (spots) return { spots, unit };
  }
  return undefined;
}

const largest = (width: number) => Math.min(46, Math.floor(width / 12.6));

/** A line, and any arms. Where those would be too small to read, each gets a row. */
export function Line({
  layout,
  view,
  owners,
  picker,
}: {
  layout: Layout;
  view: View;
  owners: Owners;
  picker?: Picker;
}) {
  const { ref, width, height } = useSize<HTMLDivElement>();
  const { trains } = layout;
  const laid = trains[0]?.tiles.length ?? 0;
  const lays = view.dealt ? view.plays.flatMap((play) => play.move?.lay ?? []) : [];
  const leadAt = lays.length > 0 ? lays.filter((lay) => lay.end === "left").length : Math.floor(laid / 2);
  const branches = trains.length > 1;
  const least = useNumerals() ? smallest.numerals : branches ? smallest.branched : smallest.line;
  const fitted = useMemo(
    () => (branches ? fitBranches(trains, width, height, least) : fitLine(trains[0], leadAt, width, height, least)),
    [branches, trains, leadAt, width, height, least],
  );
  const { left, right, top, bottom } = bounds(fitted?.spots ?? []);

  function draw({ train, index, x, y, upright, slant, square, halves }: Spot) {
    const { tiles = [], ends = [] } = trains[train] ?? {};
    const style = { "--x": x - (left + right) / 2, "--y": y - (top + bottom) / 2, "--slant": `${slant ?? 0}deg` };
    const tile = tiles[index];
    if (!tile) {
      const end = ends.find((each) => each.left === index < 0);
      return (
        picker &&
        end && (
          <span key={end.id} class={classes("laid", square ? "square" : upright && "upright")} style={style}>
            <End end={end} picker={picker} />
          </span>
        )
      );
    }
    const last = lays.at(-1);
    const lastEnd = ends.find((end) => end.id === last?.end);
    const latest = last?.end === "" ? train === 0 : lastEnd && index === (lastEnd.left ? 0 : tiles.length - 1);
    return (
      <span
        key={`${train} ${train ? index : index - leadAt}`}
        class={classes("laid", upright && "upright", tile.spinner && "spins", picker && latest && "latest")}
        style={style}
      >
        <Domino halves={halves} upright={upright} />
      </span>
    );
  }

  return (
    <div
      class={classes("line", branches && "branched")}
      ref={ref}
      style={{ "--unit": `${fitted?.unit ?? least}px` }}
      role="group"
      aria-label={t("The line")}
    >
      {width > 0 && (fitted ? fitted.spots.map(draw) : <Trains layout={layout} owners={owners} picker={picker} />)}
    </div>
  );
}
