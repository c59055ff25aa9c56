import { shortMoney, type Cents } from "../money";
import { denominations } from "./denominations";

/** In the order of the denominations, so that 1 is white, 5 red and 25 green. Then they come round again. */
const colours = ["green", "black", "purple", "yellow", "blue", "white", "red"];

/** A chip that is no denomination has the colour of the next one down. */
const colourOf = (value: bigint) => colours[denominations.findLastIndex((each) => each <= value) % colours.length];

const faceOf = (value: bigint) =>
  shortMoney(value)
    .replace(/,000,000$/, "M")
    .replace(/,000$/, "K")
    .replace(/^0\./, ".");

export function Chip({ value }: { value: bigint }) {
  const face = faceOf(value);
  return (
    <svg class={`chip chip-${colourOf(value) ?? "white"}`} viewBox="-20 -20 40 40" aria-hidden="true">
      <circle r="19.5" class="clay" />
      <circle r="17" class="inserts" pathLength="48" />
      <circle r="12" class="inlay" />
      <text y="4" textLength={face.length > 3 ? 23 : undefined} lengthAdjust="spacingAndGlyphs">
        {face}
      </text>
    </svg>
  );
}

/** An amount as a pile of chips. It is for show: the figure stands beside it. */
export function ChipPile({ amount }: { amount: Cents }) {
  const pile: bigint[] = [];
  let rest = BigInt(amount);
  for (const value of denominations.toReversed()) {
    for (; rest >= value && pile.length < 6; rest -= value) pile.unshift(value);
  }
  return (
    <span class="chip-pile">
      {pile.map((value, i) => (
        <span key={i} style={{ "--i": i }}>
          <Chip value={value} />
        </span>
      ))}
    </span>
  );
}
