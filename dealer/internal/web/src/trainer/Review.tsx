import type { SettingValue } from "../api/types";
import { t } from "../language/say";
import { isCard, piecesOf } from "../pieces/holding";
import { Hands } from "../pieces/Piece";
import { classes, sentence } from "../words";

export const percent = (fraction: number, places = 2) => `${(100 * fraction).toFixed(places).replace("-", "−")}%`;

/** What a setting gives up to the best, as a fraction of the stake. Equal values can differ in their last bit. */
export function costOf(settings: SettingValue[], chosen: SettingValue): number {
  const cost = Math.max(...settings.map(({ value }) => value)) - chosen.value;
  return cost < 1e-12 ? 0 : cost;
}

/** Seven cards have up to 21 settings, which is too many to read. */
const shownAtLeast = 3;

/** The best ways to set a holding, with the player's and the house's among them. */
export function Review({ settings, chosen }: { settings: SettingValue[]; chosen: SettingValue }) {
  const cost = costOf(settings, chosen);
  const rule = settings.find((each) => each.rule)?.rule;
  const shown = settings.filter((each, i) => i < shownAtLeast || each === chosen || each.rule);
  const cards = piecesOf(chosen.setting).some(isCard);
  return (
    <div class={classes("review", cards && "of-cards")}>
      <div role="alert">
        <h2 class={cost ? "loss" : "gain"}>
          {cost ? t("That costs {share} of your bet", { share: percent(cost) }) : t("That is the best play")}
        </h2>
        {rule && <p>{t("The house way’s rule: {rule}", { rule: sentence(rule) })}</p>}
      </div>
      <ol>
        {shown.map((each, i) => (
          <li key={i} class={classes(each === chosen && "chosen")}>
            <Hands setting={each.setting} />
            <div class="worth">
              <div class="tags">
                {each === chosen && <span class="yours">{t("Yours")}</span>}
                {costOf(settings, each) === 0 && <span class="best">{t("Best")}</span>}
                {each.rule && <span>{t("House way")}</span>}
              </div>
              <span>
                <strong>
                  {each.value > 0 && "+"}
                  {percent(each.value)}
                </strong>{" "}
                <small>{t("on average")}</small>
              </span>
              <Tally tally={each.tally} />
            </div>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Tally({ tally }: { tally: SettingValue["tally"] }) {
  const counts = [
    ["win", Number(tally?.wins), t("win")],
    ["push", Number(tally?.pushes), t("push")],
    ["lose", Number(tally?.losses), t("lose")],
  ] as const;
  const total = counts.reduce((sum, [, n]) => sum + n, 0);
  return (
    <>
      <span class="tally" aria-hidden="true">
        {counts.map(([outcome, n]) => (
          <i key={outcome} class={outcome} style={{ flexGrow: String(n) }} />
        ))}
      </span>
      <small>{counts.map(([, n, word]) => `${word}\u00a0${percent(n / total, 0)}`).join(" · ")}</small>
    </>
  );
}
