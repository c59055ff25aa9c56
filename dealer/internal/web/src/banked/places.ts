/** Where a position is drawn. The numbered places run counterclockwise from the house, as a full table's seats do. */
export type Place = number | "foot";

/** By the number of seats, their places: evenly on each side of the foot of the table. */
const tiles: Place[][] = [
  [4],
  [3, 5],
  [3, 4, 5],
  [2, 3, 5, 6],
  [2, 3, 4, 5, 6],
  [1, 2, 3, 5, 6, 7],
  [1, 2, 3, 4, 5, 6, 7],
];
const poker: Place[][] = [["foot"], [3, 4], [2, "foot", 5], [2, 3, 4, 5], [1, 2, "foot", 5, 6], [1, 2, 3, 4, 5, 6]];

/** The place of each position that a table has, with the house's first. */
export const placesAt = (game: string, seats: number): Place[] => [
  0,
  ...((game === "poker" ? poker : tiles)[seats - 1] ?? []),
];
