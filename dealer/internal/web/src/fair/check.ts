import type { BankedResult, Result, Setting } from "../api/types";
import { piecesOf, samePieces } from "../pieces/holding";
import { redealDominoes } from "./dominoes";
import { cards, chineseTiles, delivered } from "./orders";
import type { Seen } from "./seen";
import { againstShown, shownUnder } from "./shown";
import { chance, commitmentOf, shuffled, type Below } from "./shuffle";

/** One thing that should be so. `holds` is undefined when this browser cannot tell. */
export interface Step {
  claim: string;
  holds?: boolean;
}

export interface Check {
  /** A round is "consistent" when all adds up, but this browser has no record of its own to hold the dealer to. */
  verdict: "verified" | "consistent" | "failed" | "unavailable";
  steps: Step[];
}

/** Deals a finished round again from its seeds, and compares that with what the dealer says was dealt. */
export async function checkRound(table: string, game: string, result: Result, seen?: Seen): Promise<Check> {
  if (!isSecureContext) return { verdict: "unavailable", steps: [] };
  if (!/^[0-9a-f]{64}$/.test(result.serverSeed)) {
    return { verdict: "failed", steps: [{ claim: "The dealer revealed its seed", holds: false }] };
  }
  const below = await chance(result.serverSeed, table, result.round, result.clientSeeds);
  const shown = shownUnder(result.commitment);
  const steps = [
    {
      claim: "The dealer’s seed matches its commitment",
      holds: (await commitmentOf(result.serverSeed)) === result.commitment,
    },
    ...againstSeen(result, seen),
    ...(result.western || seen?.shuffling
      ? await redealDominoes(result.western, seen?.shuffling, below)
      : await redealBanked(game, result.banked, below)),
    ...(result.western && shown ? [againstShown(result.western, shown)] : []),
  ];
  if (steps.some((step) => step.holds === false)) return { verdict: "failed", steps };
  return { verdict: steps.every((step) => step.holds) ? "verified" : "consistent", steps };
}

function againstSeen(result: Result, seen?: Seen): Step[] {
  const mixedIn = !!seen && result.clientSeeds.includes(`${seen.position}:${seen.clientSeed}`);
  if (!seen || (!seen.accepted && !mixedIn)) {
    return [{ claim: "This browser sent no seed for the round, so it cannot say when the commitment was made" }];
  }
  return [
    { claim: "That is the commitment you saw before the deal", holds: seen.commitment === result.commitment },
    { claim: "Your own random seed went into the shuffle", holds: mixedIn },
  ];
}

async function redealBanked(game: string, result: BankedResult | undefined, below: Below): Promise<Step[]> {
  if (!result?.bank) return [{ claim: "The dealer showed the deal", holds: false }];
  const [startOrder, positions, size] = game === "poker" ? [cards, 7, 7] : [chineseTiles, 8, 4];
  const pile = await shuffled(startOrder, below);
  const dice = [(await below(6)) + 1, (await below(6)) + 1, (await below(6)) + 1];

  const { position: banker, delivery } = result.bank;
  const first = dice.reduce((total, die) => total + die, banker - 1) % positions;
  const wasDealt = (position: number, setting?: Setting) => {
    const places = delivered(delivery, (position - first + positions) % positions, size);
    return samePieces(
      piecesOf(setting),
      places.map((place) => pile[place] ?? ""),
    );
  };
  return [
    {
      claim: "The seeds give this shuffle and these dice",
      holds: pile.join(" ") === result.woodpile && dice.join() === result.dice.join(),
    },
    {
      claim: "Every hand shown is the one that the dice gave its seat",
      holds: wasDealt(banker, result.bankerSetting) && result.bets.every((bet) => wasDealt(bet.position, bet.setting)),
    },
  ];
}
