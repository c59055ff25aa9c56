// Lays out a line whose spinners have arms, as players would on a small table: each arm runs straight
// until it meets the edge or another tile, and then turns. Lengths are in halves of a tile.
import type { LaidTile, Train } from "../api/types";
import { bounds, type Box, type Placed } from "./bend";

/** A tile, or the room for one at an end. */
export interface Spot extends Placed {
  train: number;
  /** In the train's tiles. An end is at −1, or just past the last. */
  index: number;
}

type Way = [x: number, y: number];

/** A place to fill next. `step` is −1 where the train's tiles run towards the tile that it leaves. */
interface Growth {
  train: number;
  index: number;
  step: 1 | -1;
  from: Spot;
  heading: Way;
  /** How far from the middle of that tile the next one starts. */
  reach: number;
  /** It leaves a spinner, so it cannot turn yet. */
  straight: boolean;
}

/** The room kept between tiles that do not join. */
const gap = 0.3;
const tries = 24;

function turned([x, y]: Way, degrees: number): Way {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const round = (n: number) => Math.round(n * 1000) / 1000;
  return [round(x * cos + y * sin), round(y * cos - x * sin)];
}

const isSlanted = ([x, y]: Way) => Math.abs(x * y) > 0.1;

/** The same number from 0 to 1 for the same numbers, so that a layout does not change between renders. */
const luck = (...keys: number[]) => Math.abs(Math.sin(keys.reduce((sum, key) => sum * 37 + key, 1)) * 9973) % 1;

/** Places every tile and end within a box, or gives up. */
export function branched(trains: Train[], width: number, height: number): Spot[] | undefined {
  for (let attempt = 0; attempt < tries; attempt++) {
    const spots = grow(trains, width, height, attempt);
    if (spots) return spots;
  }
  return undefined;
}

/** Grows all arms a tile at a time, from the first spinner. Later attempts turn some of them early. */
function grow(trains: Train[], width: number, height: number, attempt: number): Spot[] | undefined {
  const taken: (Box & { spot: Spot; parent?: Spot })[] = [];
  const queue: Growth[] = [];

  function add(spot: Spot, heading: Way, steps: (1 | -1)[], across: boolean, parent?: Spot) {
    taken.push({ ...bounds([spot]), spot, parent });
    const { train, index } = spot;
    const tile = trains[train]?.tiles[index];
    if (!tile) return;
    const arms = trains.flatMap(({ branch }, i) =>
      branch?.train === train && branch.tile === index ? [[i, branch.angle] as const] : [],
    );
    // Eight tiles can ring a spinner only if they stand off from it.
    const ring = arms.length > 2 ? 1.25 : undefined;
    const run = steps[0] === 1 ? heading : turned(heading, 180);
    for (const step of steps) {
      const [reach, way] = [ring ?? (across ? 0.5 : 1), step === 1 ? run : turned(run, 180)];
      queue.push({ train, index: index + step, step, from: spot, heading: way, reach, straight: tile.spinner });
    }
    for (const [arm, angle] of arms) {
      queue.push({
        train: arm,
        index: 0,
        step: 1,
        from: spot,
        heading: turned(run, angle),
        reach: ring ?? 1,
        straight: true,
      });
    }
  }

  function isFree(spot: Spot, from: Spot): boolean {
    const own = bounds([spot]);
    // Each pair of tiles that fits the box keeps the whole within it.
    return taken.every(
      (box) =>
        Math.max(box.right - own.left, own.right - box.left) <= width &&
        Math.max(box.bottom - own.top, own.bottom - box.top) <= height &&
        (box.spot === from ||
          box.parent === from ||
          Math.max(box.left - own.right, own.left - box.right, box.top - own.bottom, own.top - box.bottom) >= gap),
    );
  }

  const index = trains[1]?.branch?.tile ?? 0;
  const root = trains[0]?.tiles[index];
  if (!root) return undefined;
  add({ train: 0, index, x: 0, y: 0, upright: true, halves: [root.left, root.right] }, [1, 0], [1, -1], true);
  for (const growth of queue) {
    const tile = trains[growth.train]?.tiles[growth.index];
    const chance = (salt: number) =>
      luck(attempt, growth.train, growth.step, growth.index - (growth.train ? 0 : index), salt);
    const side = (attempt < 2 ? attempt === 0 : chance(1) < 0.5) ? -1 : 1;
    const turns = growth.straight ? [0] : isSlanted(growth.heading) ? [45, -45] : [0, 90, -90];
    if (attempt >= 2 && chance(2) < 0.2) turns.reverse();
    const found = turns
      .flatMap((turn) => placings(growth, tile, side * turn))
      .find(({ spot }) => isFree(spot, growth.from));
    if (!found) return undefined;
    add(found.spot, found.heading, [growth.step], found.across, growth.from);
  }
  return taken.map(({ spot }) => spot).sort((a, b) => a.train - b.train || a.index - b.index);
}

/** The ways that a tile can lie after a turn of some degrees. A double lies along the arm only for want of room. */
function placings(
  { train, index, step, from, heading: before, reach }: Growth,
  tile: LaidTile | undefined,
  turn: number,
) {
  const heading = turned(before, turn);
  const [slanted, corner] = [isSlanted(heading), Math.abs(turn) === 90];
  // A square turn leaves from the side of the last half, and half of one from just past its end.
  const ahead = corner ? reach - 0.5 : turn ? reach + 0.21 : reach;
  const aside = corner ? (reach < 1 ? 1 : 0.5) : turn ? 0.21 : 0;
  const lies = tile?.spinner ? [true] : tile?.crosswise && !slanted ? [true, false] : [false];
  const halves: [number, number] = [tile?.left ?? 0, tile?.right ?? 0];
  const forwards = slanted ? step : step * (heading[0] + heading[1]);
  return lies.map((across) => {
    const along = aside + (across || !tile ? 0.5 : 1);
    const spot: Spot = {
      train,
      index,
      x: from.x + before[0] * ahead + heading[0] * along,
      y: from.y + before[1] * ahead + heading[1] * along,
      upright: !slanted && across === (heading[1] === 0),
      square: !tile,
      slant: slanted ? (Math.atan2(heading[1], heading[0]) * 180) / Math.PI : undefined,
      halves: forwards > 0 ? halves : [halves[1], halves[0]],
    };
    return { spot, heading, across };
  });
}
