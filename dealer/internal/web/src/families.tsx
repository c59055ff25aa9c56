// All that differs between families of games. The page knows no domino game by name.
import type { ComponentChildren } from "preact";
import type { Result, Table, View } from "./api/types";
import { BankedTable } from "./banked/BankedTable";
import { Chart } from "./banked/Chart";
import { headlineOf, netAt, Showdown } from "./banked/Showdown";
import { redealBanked } from "./fair/banked";
import type { Redeal, Step } from "./fair/check";
import { dominoesShown, redealDominoes } from "./fair/dominoes";
import type { Shown } from "./fair/shown";
import { CardArt, DominoArt, TileArt } from "./lobby/Art";
import { shortMoney } from "./money";
import { gameNamed, gameTitle } from "./state/games";
import type { Sitting } from "./table/useTable";
import { tienGow } from "./tiengow/family";
import { dealHeadline, Scores } from "./western/Scores";
import { WesternTable } from "./western/WesternTable";

export interface Family {
  /** The heading of its room in the lobby. */
  title: string;
  cloth: (game: string) => string;
  art: (game: string) => ComponentChildren;
  limits: (table: Table) => string;
  /** Buttons beside the one for the rules. */
  tools?: (table: Table) => ComponentChildren;
  screen: (sitting: Sitting) => ComponentChildren;
  past: (result: Result, position: number, nameOf: (position: number) => string) => Past | undefined;
  /** Deals a finished round again, and says what holds. */
  redeal: (round: Redeal) => Promise<Step[]>;
  /** What a view shows its player of their own tiles, for that check to hold the dealer to. */
  shown?: (view: View) => Shown | undefined;
}

/** A finished round, for the player at one position. */
interface Past {
  headline: string;
  net?: bigint | string;
  detail: ComponentChildren;
}

const families: Record<string, Family | undefined> = {
  banked: {
    title: "Pai Gow",
    cloth: (game) => game,
    art: (game) => (game === "poker" ? <CardArt /> : <TileArt />),
    limits: (table) => `Bets ${shortMoney(table.minWagerCents)} to ${shortMoney(table.maxWagerCents)}`,
    tools: (table) => <Chart game={table.game} />,
    screen: (sitting) => sitting.view.banked && <BankedTable sitting={sitting} banked={sitting.view.banked} />,
    past: ({ banked }, position, nameOf) =>
      banked && {
        headline: headlineOf(banked, position),
        net: netAt(banked, position),
        detail: <Showdown result={banked} position={position} nameOf={nameOf} />,
      },
    redeal: redealBanked,
  },
  tien_gow: tienGow,
  western: {
    title: "Dominoes",
    cloth: () => "western",
    art: (game) => <DominoArt game={game} />,
    limits: (table) => (table.minWagerCents === "0" ? "No stake" : `Stake ${shortMoney(table.minWagerCents)}`),
    screen: (sitting) => sitting.view.western && <WesternTable sitting={sitting} western={sitting.view.western} />,
    past: ({ western }, position, nameOf) =>
      western && {
        headline: dealHeadline({ result: western, position, nameOf }),
        net: western.seats.find((seat) => seat.position === position && seat.netCents !== "0")?.netCents,
        detail: <Scores result={western} position={position} nameOf={nameOf} />,
      },
    redeal: redealDominoes,
    shown: dominoesShown,
  },
};

export const familyOf = (game: string) => families[gameNamed(game)?.family ?? ""];

/** What to say of a game that has no family here. */
export const cannotShow = (game: string) => `this page cannot show ${gameTitle(game)}; reload it for a newer one`;
