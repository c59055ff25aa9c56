// The page knows no domino game by name.
import { t } from "../language/say";
import { DominoArt } from "../pieces/Art";
import type { Family } from "../table/family";
import { dominoesShown, redealDominoes } from "./redeal";
import { dealHeadline, Scores } from "./Scores";
import { WesternTable } from "./WesternTable";

export const western: Family = {
  title: () => t("Dominoes"),
  cloth: () => "western",
  art: (game) => <DominoArt game={game} />,
  screen: (sitting) => sitting.view.western && <WesternTable sitting={sitting} western={sitting.view.western} />,
  past: ({ western: result }, position, nameOf) =>
    result && {
      headline: dealHeadline({ result, position, nameOf }),
      net: result.seats.find((seat) => seat.position === position && seat.netCents !== "0")?.netCents,
      detail: <Scores result={result} position={position} nameOf={nameOf} />,
    },
  redeal: redealDominoes,
  shown: dominoesShown,
};
