import { t } from "../language/say";
import { CardArt, TileArt } from "../pieces/Art";
import type { Family } from "../table/family";
import { BankedTable } from "./BankedTable";
import { Chart } from "./Chart";
import { redealBanked } from "./redeal";
import { headlineOf, netAt, Showdown } from "./Showdown";

export const banked: Family = {
  title: () => t("Pai Gow"),
  cloth: (game) => game,
  art: (game) => (game === "poker" ? <CardArt /> : <TileArt />),
  tools: (table) => <Chart game={table.game} />,
  screen: (sitting) => sitting.view.banked && <BankedTable sitting={sitting} banked={sitting.view.banked} />,
  past: ({ banked: result }, position, nameOf) =>
    result && {
      headline: headlineOf(result, position),
      net: netAt(result, position),
      detail: <Showdown result={result} position={position} nameOf={nameOf} />,
    },
  redeal: redealBanked,
};
