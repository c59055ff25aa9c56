import type { Shuffling, View, WesternResult } from "../api/types";
import type { Redeal } from "../fair/check";
import { dominoes, range } from "../fair/orders";
import { againstShown, type Shown } from "../fair/shown";
import { shuffled, type Below } from "../fair/shuffle";
import type { Step } from "../fair/step";
import { t } from "../language/say";
import { highestHalf, samePieces, without } from "../pieces/holding";

/** The dealer gives up at this many, so a higher count is not worth following. */
const maxShuffles = 1_000_000;

export function dominoesShown({ position, plays, western }: View): Shown | undefined {
  if (!western?.layout) return undefined;
  const own = plays.filter((play) => play.position === position);
  const row = western.hand.length === 0 && western.seats.some((seat) => seat.row.length > 0);
  const tiles = row
    ? own.flatMap((play) => play.move?.turnUp?.tile ?? [])
    : [...western.hand, ...own.flatMap((play) => play.move?.lay?.tile ?? [])];
  const draws = plays.filter((play) => play.move?.draw).flatMap((play, i) => (play.position === position ? i : []));
  return { position, tiles, row, draws };
}

export async function redealDominoes({ result: { western }, below, seen, shown }: Redeal): Promise<Step[]> {
  const steps = await shuffleAgain(western, seen?.shuffling, below);
  if (!western || !shown) return steps;
  return [
    ...steps,
    againstShown(shown, western.seats[shown.position - 1]?.dealt.split(" "), western.boneyard.split(" ")),
  ];
}

/** Deals a domino round again, by the shuffling that was announced before it if this browser noted one. */
async function shuffleAgain(
  result: WesternResult | undefined,
  announced: Shuffling | undefined,
  below: Below,
): Promise<Step[]> {
  if (!result || result.shuffles > maxShuffles) return [{ claim: t("The dealer showed the deal"), holds: false }];
  const plan = announced ?? toldFrom(result);
  const set = dominoes(plan.highest);
  const startOrder = plan.doubled ? [...set, ...set] : set;
  if (plan.aside) startOrder.splice(startOrder.indexOf(plan.aside), 1);

  let tiles: string[] = [];
  let stood = false;
  for (let i = 0; i < result.shuffles; i++) {
    if (stood) return [{ claim: calledFor(), holds: false }];
    tiles = await shuffled(startOrder, below);
    stood = !!announced && !(plan.lot && i === 0) && stands(plan, tiles);
  }
  const hands = handsOf(plan, tiles);
  const isDealt = (shown: string, hand: string[] = []) =>
    plan.rows ? shown === hand.join(" ") : samePieces(shown.split(" "), hand);
  const holds =
    result.seats.length === plan.hands &&
    result.seats.every((seat, i) => seat.position === i + 1 && isDealt(seat.dealt, hands[i])) &&
    tiles.slice(plan.hands * plan.handSize).join(" ") === result.boneyard;
  return [
    announced
      ? { claim: calledFor(), holds: stood }
      : {
          claim: t(
            "This browser did not note how the set would be shuffled, so it cannot say that no deal was thrown away",
          ),
        },
    { claim: t("The seeds give these hands and this boneyard"), holds },
  ];
}

const calledFor = () => t("The set was shuffled just as often as the rules announced before the deal call for");

const handsOf = ({ hands, handSize }: Shuffling, tiles: string[]) =>
  range(hands).map((i) => tiles.slice(i * handSize, (i + 1) * handSize));

/** Whether a shuffle calls for no redeal. */
function stands(plan: Shuffling, tiles: string[]): boolean {
  const served = handsOf(plan, tiles).map((hand) => hand.some((tile) => plan.needs.includes(tile)));
  return plan.needs.length === 0 || (plan.inEveryHand ? served.every(Boolean) : served.some(Boolean));
}

/** The set and the hands as a result shows them, since the table's rules may have changed. Only a whole set can pass. */
function toldFrom(result: WesternResult): Shuffling {
  const [highest, hands] = [highestHalf(result), result.seats.length];
  const handSize = result.seats[0]?.dealt.split(" ").length ?? 0;
  const dealt = [result.boneyard, ...result.seats.map((seat) => seat.dealt)].join(" ").split(" ").filter(Boolean);
  const set = dominoes(highest);
  const doubled = dealt.length > set.length;
  const aside = centreOf(result, without(doubled ? [...set, ...set] : set, dealt));
  return { highest, doubled, aside, hands, handSize, lot: false, rows: false, needs: [], inEveryHand: false };
}

/** The double that was set aside: the one that trains run from, or one that nobody was dealt and that lies on the line. */
function centreOf({ layout }: WesternResult, undealt: string[]): string {
  if (layout?.centre) return layout.centre;
  const doubles = layout?.trains[0]?.tiles.filter(({ left, right }) => left === right) ?? [];
  return doubles.map(({ left, right }) => `${left}-${right}`).find((tile) => undealt.includes(tile)) ?? "";
}
