import type { Trick, View } from "../api/types";
import type { Redeal } from "../fair/check";
import { chineseTiles } from "../fair/orders";
import { againstShown, type Shown } from "../fair/shown";
import { shuffled } from "../fair/shuffle";
import type { Step } from "../fair/step";
import { t } from "../language/say";
import { samePieces } from "../pieces/holding";

const [seats, handSize] = [4, 8];

const putOutBy = (position: number, tricks: Trick[]) =>
  tricks.flatMap((trick) => trick.plays).flatMap((play) => (play.position === position ? play.tiles : []));

export const shown = ({ position, tienGow }: View): Shown | undefined =>
  tienGow && { position, tiles: [...tienGow.hand, ...putOutBy(position, tienGow.tricks)], row: false, draws: [] };

export async function redeal({ result: { tienGow: result }, below, shown }: Redeal): Promise<Step[]> {
  if (result?.seats.length !== seats) return [{ claim: t("The dealer showed the deal"), holds: false }];
  const tiles = await shuffled(chineseTiles, below);
  const steps: Step[] = [
    {
      claim: t("The seeds give these four hands"),
      holds: result.seats.every(
        (seat, i) => seat.position === i + 1 && samePieces(seat.dealt, tiles.slice(i * handSize, (i + 1) * handSize)),
      ),
    },
  ];
  if (result.tricks.length > 0) {
    steps.push({
      claim: t("Each seat put out just the tiles that it was dealt"),
      holds: result.seats.every((seat) => samePieces(seat.dealt, putOutBy(seat.position, result.tricks))),
    });
  }
  if (result.byLot) {
    steps.push({ claim: t("The seeds draw this banker"), holds: (await below(seats)) + 1 === result.banker });
  }
  return shown ? [...steps, againstShown(shown, result.seats[shown.position - 1]?.dealt)] : steps;
}
