import { t } from "../language/say";
import type { Family } from "../table/family";
import { Art } from "./Guide";
import { redeal, shown } from "./redeal";
import { headlineOf, Settlement } from "./Settlement";
import { TienGowTable } from "./TienGowTable";

export const tienGow: Family = {
  title: () => t("Tricks"),
  cloth: () => "tien-gow",
  art: () => <Art />,
  screen: (sitting) => sitting.view.tienGow && <TienGowTable sitting={sitting} game={sitting.view.tienGow} />,
  past: ({ tienGow: result }, position, nameOf) =>
    result && {
      headline: headlineOf({ result, position, nameOf }),
      net: result.seats[position - 1]?.netCents,
      detail: <Settlement result={result} position={position} nameOf={nameOf} />,
    },
  redeal,
  shown,
};
