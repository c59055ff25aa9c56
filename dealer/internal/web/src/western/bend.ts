// Lays a line of dominoes out so that it bends to fit. Lengths are in halves of a tile.

export interface Link {
  /** The half that touches the tile before, then the half left open. */
  halves: [number, number];
  crosswise: boolean;
}

/** A tile's centre, and its halves from the left or the top. */
export interface Placed {
  x: number;
  y: number;
  upright: boolean;
  /** Degrees clockwise, for a tile on a diagonal. */
  slant?: number;
  /** It is the size of one half, and only marks an end. */
  square?: boolean;
  halves: [number, number];
}

/**
 * Places one arm of the line. With `sense` 1 it runs right from the lead and then snakes down,
 * and with −1 left and up, so the arms never meet and a tile stays where it was laid.
 */
export function arm(links: Link[], start: number, reach: number, sense: 1 | -1): Placed[] {
  let [edge, y, heading] = [start * sense, 0, sense as number];
  let turned = false;
  return links.map(({ halves, crosswise }) => {
    const place = (x: number, centreY: number, upright: boolean, forwards: number): Placed => ({
      x,
      y: centreY,
      upright,
      halves: forwards > 0 ? halves : [halves[1], halves[0]],
    });
    const [from, length] = [edge, crosswise ? 1 : 2];
    if (turned && crosswise) {
      // Across the corner tile, which is upright.
      [edge, turned] = [from + 1.5 * heading, false];
      return place(from + 0.5 * heading, y, false, heading);
    }
    if (from * heading + length + 1 > reach) {
      const corner = place(from + 0.5 * heading, y + 0.5 * sense, true, sense);
      [edge, y, heading, turned] = [from + heading, y + 2 * sense, -heading, true];
      return corner;
    }
    [edge, turned] = [from + length * heading, false];
    return place(from + (length / 2) * heading, y, crosswise, heading);
  });
}

export type Box = Record<"left" | "right" | "top" | "bottom", number>;

/** The box around some tiles. */
export function bounds(tiles: Placed[]): Box {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y, upright, slant, square } of tiles) {
    const [across, down] = square ? [0.5, 0.5] : slant !== undefined ? [1.06, 1.06] : upright ? [0.5, 1] : [1, 0.5];
    [box.left, box.right] = [Math.min(box.left, x - across), Math.max(box.right, x + across)];
    [box.top, box.bottom] = [Math.min(box.top, y - down), Math.max(box.bottom, y + down)];
  }
  return box;
}
