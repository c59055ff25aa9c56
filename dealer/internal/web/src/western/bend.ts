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

/** The box around some tiles. */
export function bounds(tiles: Placed[]) {
  const xs = tiles.flatMap(({ x, upright }) => [x - (upright ? 0.5 : 1), x + (upright ? 0.5 : 1)]);
  const ys = tiles.flatMap(({ y, upright }) => [y - (upright ? 1 : 0.5), y + (upright ? 1 : 0.5)]);
  return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) };
}
