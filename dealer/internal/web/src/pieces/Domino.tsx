import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { t } from "../language/say";
import { classes } from "../words";

/** The highest half in the set. Beyond nine, pips are too small to count, and every half shows a numeral. */
export const HighestHalf = createContext(6);

export const useNumerals = () => useContext(HighestHalf) > 9;

/** The cells of a three by three grid that each number fills. */
const cells = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** A number's pips, about the origin. Dice use them too. */
export function Spots({ n, radius = 3.7 }: { n: number; radius?: number }) {
  return (
    <>
      {Array.from(cells[n] ?? "", Number).map((cell) => (
        <circle key={cell} cx={10 * (cell % 3) - 10} cy={10 * Math.floor(cell / 3) - 10} r={radius} />
      ))}
    </>
  );
}

/** A Western domino. Its first half is on the left, or on top if it is upright. */
export function Domino({ halves, upright }: { halves: [number, number]; upright?: boolean }) {
  const numerals = useNumerals();
  const at = (along: number) => (upright ? `translate(20 ${along})` : `translate(${along} 20)`);
  return (
    <svg
      class={classes("domino", upright && "upright", numerals && "numerals")}
      viewBox={upright ? "0 0 40 80" : "0 0 80 40"}
      role="img"
      aria-label={halves.join("-")}
    >
      <path d={upright ? "M5 40h30" : "M40 5v30"} />
      <circle class="spinner" transform={at(40)} r="2" />
      {halves.map((half, i) => (
        <g key={i} class={`half-${half % 10}`} transform={at(20 + 40 * i) + (upright || numerals ? "" : " rotate(90)")}>
          {numerals ? <text y="9">{half || ""}</text> : <Spots n={half} />}
        </g>
      ))}
    </svg>
  );
}

/** A domino that lies face down, upright. */
export const DominoBack = () => <span class="domino upright back" role="img" aria-label={t("Face down")} />;
