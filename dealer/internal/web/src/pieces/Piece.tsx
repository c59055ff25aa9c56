import type { Comparison, Hand, Setting } from "../api/types";
import { t } from "../language/say";
import { Icon } from "../ui/Icon";
import { Card } from "./Card";
import { isCard } from "./holding";
import { Tile } from "./Tile";

export function Piece({ piece }: { piece: string }) {
  return isCard(piece) ? <Card card={piece} /> : <Tile tile={piece} />;
}

export function Pieces({ pieces = [] }: { pieces?: string[] }) {
  return (
    <span class="pieces">
      {pieces.map((piece, i) => (
        <Piece key={i} piece={piece} />
      ))}
    </span>
  );
}

/** The dealer calls a hand of points by its number alone. */
export const handName = (hand?: Hand) =>
  (hand?.name ?? "").replace(/^\d$/, (n) => t("{n, plural, one {# point} other {# points}}", { n: Number(n) }));

/** How a hand fared against the banker's. */
export const fates = () =>
  ({
    WINNER_FIRST: { word: t("Won"), tone: "gain", icon: "yes" },
    WINNER_SECOND: { word: t("Lost"), tone: "loss", icon: "no" },
    WINNER_COPY: { word: t("Copy"), tone: "loss", icon: "level" },
    WINNER_UNSPECIFIED: undefined,
  }) as const;

export function NamedHand({ hand, against }: { hand?: Hand; against?: Comparison }) {
  const fate = against && fates()[against.winner];
  return (
    <span class={hand?.pieces.some(isCard) ? "hand cards" : "hand"}>
      <Pieces pieces={hand?.pieces} />
      <span class="hand-name">{handName(hand)}</span>
      {fate && (
        <span class={`fate ${fate.tone}`} role="img" aria-label={fate.word}>
          <Icon name={fate.icon} />
        </span>
      )}
    </span>
  );
}

/** A setting: front hand on the left, rear on the right. */
export function Hands({ setting, front, rear }: { setting?: Setting; front?: Comparison; rear?: Comparison }) {
  return (
    <span class="hands">
      <NamedHand hand={setting?.front} against={front} />
      <NamedHand hand={setting?.rear} against={rear} />
    </span>
  );
}
