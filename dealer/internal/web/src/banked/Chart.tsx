import { useCallback } from "preact/hooks";
import { getChart } from "../api/advisor";
import { t } from "../language/say";
import { NamedHand } from "../pieces/Piece";
import { Tile } from "../pieces/Tile";
import { useLoad } from "../state/async";
import { Loading } from "../ui/Notice";
import { Sheet } from "../ui/Sheet";

/** A button that opens the ranking chart. */
export function Chart({ game }: { game: string }) {
  return (
    <Sheet opener={t("Ranking")} title={t("Ranking, best first")}>
      <Ranking game={game} />
    </Sheet>
  );
}

function Ranking({ game }: { game: string }) {
  const chart = useLoad(useCallback(() => getChart(game), [game]));
  if (!chart.value) return <Loading of={chart} />;
  const { hands, tiles } = chart.value;
  return (
    <>
      <ol class={`chart cloth cloth-${game}`}>
        {hands.map((hand) => (
          <li key={hand.name}>
            <NamedHand hand={hand} />
          </li>
        ))}
      </ol>
      {tiles.length > 0 && (
        <>
          <h3>{t("Single tiles")}</h3>
          <p class="fine">{t("Between hands of equal points, the one with the better single tile wins.")}</p>
          <ol class="chart singles cloth">
            {tiles.map(({ tile, name }) => (
              <li key={tile} class="hand">
                <Tile tile={tile} />
                <span class="hand-name" aria-hidden="true">
                  {name}
                </span>
              </li>
            ))}
          </ol>
        </>
      )}
    </>
  );
}
