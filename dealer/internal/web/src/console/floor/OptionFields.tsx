import { useCallback } from "preact/hooks";
import { parseMoney } from "../../money";
import { useLoad } from "../../state/async";
import { gameNamed } from "../../state/games";
import { Field } from "../../ui/Field";
import { titled } from "../../words";
import { listWays } from "../api";
import { hasDecimals, plainMoney, type Priced } from "../currencies";
import { Select } from "../kit/controls";
import type { GameOption, Options } from "../types";

const flagWords: Record<string, string | undefined> = { true: "yes", false: "no" };

export const spoken = (value: string) => flagWords[value] ?? value;

/** What was typed, with each amount that people would write as 1,000 or 25,50 in the form that the dealer reads. */
export function withPlainAmounts(game: string, values: Options, of: Priced): Options {
  const isAmount = (key: string) => gameNamed(game)?.options.some((one) => one.key === key && one.kind === "amount");
  return Object.fromEntries(
    Object.entries(values).map(([key, value]) => {
      const cents = isAmount(key) ? parseMoney(value) : undefined;
      return [key, cents === undefined ? value.trim() : plainMoney(cents, of)];
    }),
  );
}

/** The catalogue's defaults have decimals. In a currency with none, the dealer takes one that is a fraction up to a whole. */
function usualAmount(text: string, of: Priced): string {
  const cents = parseMoney(text);
  if (cents === undefined || hasDecimals(of)) return text;
  return plainMoney(((cents + 99n) / 100n) * 100n, of);
}

interface Props {
  game: string;
  /** The currency of the amounts. */
  of: Priced;
  options: GameOption[];
  /** An option that is missing or empty is at its default. */
  values: Options;
  onChange: (values: Options) => void;
  onEnter?: () => void;
  /** The table is open already. It does not say which preset it has. */
  changing?: boolean;
}

/** A form made from the catalogue. The dealer says what is wrong with a value. */
export function OptionFields({ game, of, options, values, onChange, onEnter, changing }: Props) {
  const hasWay = options.some(({ key }) => key === "way");
  const ways = useLoad(useCallback(async () => (hasWay ? (await listWays(game)).ways : []), [game, hasWay])).value;
  return (
    <div class="options">
      {options.map(({ key, kind, default: usual, values: words, description }) => {
        const bound = {
          label: titled(key),
          value: values[key] ?? "",
          onChange: (value: string) => onChange({ ...values, [key]: value }),
        };
        const choices = key === "way" ? ways?.map(({ name }) => name) : (kind === "flag" || kind === "choice") && words;
        // The catalogue's defaults are those of a table with no preset.
        let byDefault = `Default: ${(kind === "amount" ? usualAmount(usual, of) : spoken(usual)) || "none"}`;
        if (key === "preset" && changing) byDefault = "No change";
        if (key !== "preset" && values.preset) byDefault = "As the preset has it";
        return (
          <div key={key}>
            {choices ? (
              <Select
                {...bound}
                choices={[...new Set(["", ...choices, bound.value])].map((one) => [one, spoken(one) || byDefault])}
              />
            ) : (
              <Field {...bound} onEnter={onEnter} placeholder={usual ? byDefault : "Default"} />
            )}
            <p class="fine">
              {description} {!choices && words.length > 0 && `It may also be ${words.join(" or ")}.`}
            </p>
          </div>
        );
      })}
    </div>
  );
}
