import type { Result } from "../api/types";
import { t } from "../language/say";
import type { Seen } from "./seen";
import { shownUnder, type Shown } from "./shown";
import { chance, commitmentOf, type Below } from "./shuffle";
import type { Step } from "./step";

/** What a family is given to deal a round again: the dealer's account, the seeds' chance, and this browser's notes. */
export interface Redeal {
  game: string;
  result: Result;
  below: Below;
  seen?: Seen;
  shown?: Shown;
}

export interface Check {
  /** A round is "consistent" when all adds up, but this browser has no record of its own to hold the dealer to. */
  verdict: "verified" | "consistent" | "failed" | "unavailable";
  steps: Step[];
}

/** Deals a finished round again from its seeds, and compares that with what the dealer says was dealt. */
export async function checkRound(
  familyOf: (game: string) => { redeal: (round: Redeal) => Promise<Step[]> } | undefined,
  table: string,
  game: string,
  result: Result,
  seen?: Seen,
  withdrawn: string[] = [],
): Promise<Check> {
  if (!isSecureContext) return { verdict: "unavailable", steps: [] };
  if (!/^[0-9a-f]{64}$/.test(result.serverSeed)) {
    return { verdict: "failed", steps: [{ claim: t("The dealer revealed its seed"), holds: false }] };
  }
  const below = await chance(result.serverSeed, table, result.round, result.clientSeeds);
  const shown = shownUnder(result.commitment);
  // The game that the seed was sent for counts, whatever the dealer now calls it.
  const played = seen?.game ?? game;
  const family = familyOf(played);
  const steps = [
    {
      claim: t("The dealer’s seed matches its commitment"),
      holds: (await commitmentOf(result.serverSeed)) === result.commitment,
    },
    ...againstSeen(result, seen, withdrawn),
    ...(family
      ? await family.redeal({ game: played, result, below, seen, shown })
      : [{ claim: t("This page knows how the game is dealt"), holds: false }]),
  ];
  if (steps.some((step) => step.holds === false)) return { verdict: "failed", steps };
  return { verdict: steps.every((step) => step.holds) ? "verified" : "consistent", steps };
}

function againstSeen(result: Result, seen: Seen | undefined, withdrawn: string[]): Step[] {
  const mixedIn = !!seen && result.clientSeeds.includes(`${seen.position}:${seen.clientSeed}`);
  if (!seen || (!seen.accepted && !mixedIn)) {
    return [{ claim: t("This browser sent no seed for the round, so it cannot say when the commitment was made") }];
  }
  return [
    { claim: t("That is the commitment you saw before the deal"), holds: seen.commitment === result.commitment },
    // That is only the dealer's word, so the round is not verified. The player knows whether it is true.
    !mixedIn && withdrawn.includes(seen.clientSeed)
      ? {
          claim: t(
            "The dealer says that you withdrew the stake that carried this browser’s seed, and staked again " +
              "elsewhere. If you did not, download the receipt",
          ),
        }
      : { claim: t("Your own random seed went into the shuffle"), holds: mixedIn },
  ];
}
