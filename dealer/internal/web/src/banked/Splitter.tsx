import type { Setting } from "../api/types";
import { t } from "../language/say";
import { isCard } from "../pieces/holding";
import { handName, Piece, Pieces } from "../pieces/Piece";
import { tileName } from "../pieces/Tile";

interface Props {
  holding: string[];
  /** Places in the holding, since twins look alike. */
  picked: number[];
  onPick: (picked: number[]) => void;
  /** The hands that the picked pieces make. */
  setting?: Setting;
}

export const piecesAt = (holding: string[], picked: number[]) => holding.filter((_, i) => picked.includes(i));

/** A holding to tap two pieces of, over the two hands that they make. A third tap lets go of the first. */
export function Splitter({ holding, picked, onPick, setting }: Props) {
  const cards = holding.some(isCard);
  const toggle = (i: number) => onPick(picked.includes(i) ? picked.filter((at) => at !== i) : [...picked, i].slice(-2));
  return (
    <div class={cards ? "splitter of-cards" : "splitter"}>
      <div class="holding" role="group" aria-label={cards ? t("Your cards") : t("Your tiles")}>
        {holding.map((piece, i) => (
          <button
            key={i}
            style={{ "--i": i }}
            aria-pressed={picked.includes(i)}
            data-landing={i === 0 || undefined}
            onClick={() => toggle(i)}
          >
            <Piece piece={piece} />
            {!cards && <small aria-hidden="true">{tileName(piece)}</small>}
          </button>
        ))}
      </div>
      <div class="split" aria-live="polite">
        {setting ? (
          (["front", "rear"] as const).map((side) => (
            <div key={side} class="slot">
              <Pieces pieces={setting[side]?.pieces} />
              <span>
                <small>{side === "front" ? t("Front · low") : t("Rear · high")}</small>
                <strong>{handName(setting[side])}</strong>
              </span>
            </div>
          ))
        ) : (
          <p>{cards ? t("Tap two cards for your front hand.") : t("Tap two tiles to make a hand.")}</p>
        )}
      </div>
    </div>
  );
}
