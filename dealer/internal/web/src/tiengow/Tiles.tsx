import type { TienGowFace, TrickPlay } from "../api/types";
import { range } from "../fair/orders";
import { languageTag, t } from "../language/say";
import { Tile } from "../pieces/Tile";
import { classes } from "../words";

export const suits = () => [
  { military: false, name: t("Civil 文") },
  { military: true, name: t("Military 武") },
];

/** Those who read another language are shown a tile's Chinese name too. */
const isGlossed = () => !languageTag().startsWith("zh");

export const faceName = ({ name, chinese, tile }: TienGowFace) =>
  isGlossed() ? `${name} ${chinese} ${tile}` : `${name} ${tile}`;

/** A tile with its names. */
export function Named({ face }: { face: TienGowFace }) {
  return (
    <span class="tg-named" role="img" aria-label={faceName(face)}>
      <Tile tile={face.tile} />
      {isGlossed() && <span lang="zh-Hant">{face.chinese}</span>}
      <small>{face.name}</small>
    </span>
  );
}

/** Tiles side by side. Their names in Pai Gow are not this game's, so they are read out by their pips. */
export function Row({ tiles, label = "", dim }: { tiles: string[]; label?: string; dim?: boolean }) {
  return (
    <span class={classes("pieces", dim && "tg-dim")} role="img" aria-label={`${label} ${tiles.join(" ")}`.trim()}>
      {tiles.map((tile, i) => (tile ? <Tile key={i} tile={tile} /> : <i key={i} class="piece tile" />))}
    </span>
  );
}

/** What a seat put out in a trick of some size. A discard that the viewer may know is dimmed. */
export function Put({ play, size }: { play: TrickPlay; size: number }) {
  const tiles = range(size).map((i) => play.tiles[i] ?? "");
  return <Row tiles={tiles} label={play.faceDown ? t("Discard") : play.name} dim={play.faceDown && !!tiles[0]} />;
}

export const stackCount = (n: number) => t("{n, plural, one {# stack} other {# stacks}}", { n });
