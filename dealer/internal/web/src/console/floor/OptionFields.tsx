import { useCallback } from "preact/hooks";
import { useLoad } from "../../state/async";
import { Field } from "../../ui/Field";
import { titled } from "../../words";
import { listWays } from "../api";
import { Select } from "../kit/controls";
import type { GameOption, Options } from "../types";

const flagWords: Record<string, string | undefined> = { true: "yes", false: "no" };

export const spoken = (value: string) => flagWords[value] ?? value;

interface Props {
  game: string;
  options: GameOption[];
  /** An option that is missing or empty is at its default. */
  values: Options;
  onChange: (values: Options) => void;
}

/** A form made from the catalogue. The dealer alone reads the values, and says what is wrong with one. */
export function OptionFields({ game, options, values, onChange }: Props) {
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
        const byDefault =
          values.preset && key !== "preset" ? "As the preset has it" : `Default: ${spoken(usual) || "none"}`;
        return (
          <div key={key}>
            {choices ? (
              <Select
                {...bound}
                choices={[...new Set(["", ...choices, bound.value])].map((one) => [one, spoken(one) || byDefault])}
              />
            ) : (
              <Field {...bound} placeholder={usual ? byDefault : "Default"} />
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
