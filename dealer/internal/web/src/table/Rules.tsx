import type { Table } from "../api/types";
import { betName, lineName, optionName, optionValue, paysInWords } from "../language/codes";
import { t } from "../language/say";
import { money } from "../money";
import { gameNamed, gameTitle } from "../state/games";
import { Sheet } from "../ui/Sheet";

/** A push counts as nothing. */
function worth(odds: string): number {
  const [win = "0", stake = "1"] = odds.match(/[\d.]+/g) ?? [];
  return Number(win) / Number(stake);
}

type PayTable = Table["payTables"][number];

const asks = (conditions: object) => Object.keys(conditions).length > 0;

function lineHeading({ name, when, banker }: PayTable["lines"][number]): string {
  const line = lineName(name);
  if (!asks(banker)) return line;
  return asks(when) ? t("{line} (your hand and the banker’s)", { line }) : t("{line} (the banker’s hand)", { line });
}

/** A house's own lines are in the order that they are tried, and a shipped bet's by what they pay. */
function payLines({ pays, lines }: PayTable): [string, string][] {
  const listed = lines.filter((line) => line.pays.toLowerCase() !== "drop");
  const all = [
    ...Object.entries(pays).map(([line, odds]): [string, string] => [lineName(line), odds]),
    ...listed.map((line): [string, string] => [lineHeading(line), line.pays]),
  ];
  const own = listed.some((line) => asks(line.when) || asks(line.banker));
  const ordered = own ? all : all.toSorted(([, a], [, b]) => worth(b) - worth(a));
  return ordered.map(([line, odds]) => [line, paysInWords(odds)]);
}

/** The largest sum comes first. */
const envyLines = ({ envy }: PayTable): [string, string][] =>
  Object.entries(envy?.paysCents ?? {})
    .toSorted(([, a], [, b]) => Number(b) - Number(a))
    .map(([line, cents]) => [lineName(line), money(cents)]);

/** The table's rules and pay tables, as the dealer states them. */
export function Rules({ table }: { table: Table }) {
  return (
    <Sheet opener={t("Rules")} title={t("{game} at this table", { game: gameTitle(table.game) })}>
      {table.rules.map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      {table.payTables.map((payTable) => (
        <section key={payTable.name}>
          <h3>{t("Side bet: {bet}", { bet: betName(payTable.name) })}</h3>
          <Terms terms={payLines(payTable)} />
          {payTable.envy && (
            <>
              <h3>{t("Envy, for each other player who holds")}</h3>
              <Terms terms={envyLines(payTable)} />
            </>
          )}
        </section>
      ))}
      <details class="options">
        <summary>{t("Every option of this table")}</summary>
        <dl>
          {gameNamed(table.game)?.options.map(
            ({ key, description }) =>
              table.options[key] && (
                <div key={key}>
                  <dt>
                    {t("{name}: {value}", { name: optionName(key), value: optionValue(key, table.options[key]) })}
                  </dt>
                  <dd>{description}</dd>
                </div>
              ),
          )}
        </dl>
      </details>
    </Sheet>
  );
}

function Terms({ terms }: { terms: [string, string][] }) {
  return (
    <dl class="terms columns">
      {terms.map(([key, value]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
