// The dealer's catalogue.
import { listGames } from "../api/dealer";
import type { Game } from "../api/types";
import { titled } from "../words";

let catalogue: Game[] = [];

export async function loadGames(): Promise<void> {
  setGames((await listGames()).games);
}

export function setGames(games: Game[]): void {
  catalogue = games;
}

/** The games in the dealer's order. */
export const allGames = () => catalogue;

/** It is undefined for a game that the dealer has gained since the page was loaded. */
export const gameNamed = (name: string) => catalogue.find((game) => game.name === name);

export const gameTitle = (name: string) => gameNamed(name)?.title ?? titled(name);
