import type { Setting } from "../api/types";
import type { Redeal } from "../fair/check";
import { cards, chineseTiles, delivered } from "../fair/orders";
import { shuffled } from "../fair/shuffle";
import type { Step } from "../fair/step";
import { t } from "../language/say";
import { piecesOf, samePieces } from "../pieces/holding";

export async function redealBanked({ game, result: { banked: result }, below }: Redeal): Promise<Step[]> {
  if (!result?.bank) return [{ claim: t("The dealer showed the deal"), holds: false }];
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
      claim: t("The seeds give this shuffle and these dice"),
      holds: pile.join(" ") === result.woodpile && dice.join() === result.dice.join(),
    },
    {
      claim: t("Every hand shown is the one that the dice gave its seat"),
      holds: wasDealt(banker, result.bankerSetting) && result.bets.every((bet) => wasDealt(bet.position, bet.setting)),
    },
  ];
}
