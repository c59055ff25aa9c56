import { useState } from "preact/hooks";
import type { Layout, Train } from "../api/types";
import { t } from "../language/say";
import { Domino } from "../pieces/Domino";
import { halvesOf } from "../pieces/holding";
import { Icon } from "../ui/Icon";
import { capitalized, classes } from "../words";
import { End } from "./End";
import type { Picker } from "./usePick";
import { useSize } from "./useSize";

/** Who has the trains: the viewer's position, and what to call the others. */
export interface Owners {
  own: number;
  nameOf: (position: number) => string;
}

/** Trains or arms, a row each. */
export function Trains({ layout, owners, picker }: { layout: Layout; owners: Owners; picker?: Picker }) {
  return (
    <div class="trains">
      {layout.centre && (
        <div class="engine">
          <small>{t("Centre")}</small>
          <Domino halves={halvesOf(layout.centre)} />
        </div>
      )}
      {layout.trains.map((train, i) => (
        <Row
          key={i}
          train={train}
          name={nameOf(train, i, owners)}
          own={train.owner > 0 && train.owner === owners.own}
          picker={picker}
        />
      ))}
    </div>
  );
}

function nameOf({ owner, branch, ends }: Train, index: number, owners: Owners): string {
  if (owner) return owner === owners.own ? t("Your train") : capitalized(owners.nameOf(owner));
  if (branch) return capitalized(ends[0]?.name ?? t("arm"));
  return index === 0 ? t("The line") : t("Shared");
}

function Row({ train, name, own, picker }: { train: Train; name: string; own: boolean; picker?: Picker }) {
  const { ref, width } = useSize<HTMLDivElement>();
  const [whole, setWhole] = useState(false);
  const [left, right] = [true, false].map((side) => train.ends.find((end) => end.left === side));

  const isRuledOut =
    !!picker?.tile && train.ends.every((end) => picker.fitting({ tile: picker.tile, end: end.id }).length === 0);

  // A train too long for its row keeps the tiles at its open ends, and folds the rest away.
  const unit = width < 420 ? 19 : 32;
  const fits = Math.max(2, Math.floor((width - (left ? 3 : 2) * Math.max(38, 1.47 * unit)) / (2 * unit + 2)));
  const folded = whole || train.tiles.length <= fits ? 0 : train.tiles.length - fits;
  const foldAt = left ? Math.floor(fits / 2) : 0;
  return (
    <div class={classes("train", own && "own", isRuledOut && "ruled-out")} role="group" aria-label={name}>
      <div class="train-name">
        <span>{name}</span>
        {train.marked && (
          <span class="mark">
            <Icon name="flag" /> {t("Marked")}
          </span>
        )}
        {train.cover && <span class="mark cover">{t("Cover the double")}</span>}
      </div>
      <div class="track" ref={ref} style={{ "--unit": `${unit}px` }}>
        {picker && left && <End end={left} picker={picker} />}
        {train.tiles.map((tile, i) =>
          i < foldAt || i >= foldAt + folded ? (
            <Domino key={i} halves={[tile.left, tile.right]} upright={tile.crosswise} />
          ) : (
            i === foldAt && (
              <button
                key="fold"
                class="fold"
                aria-label={t("Show {n} more", { n: folded })}
                onClick={() => setWhole(true)}
              >
                +{folded}
              </button>
            )
          ),
        )}
        {picker && right && <End end={right} picker={picker} />}
        {whole && train.tiles.length > fits && (
          <button class="fold" onClick={() => setWhole(false)}>
            {t("Fold")}
          </button>
        )}
      </div>
    </div>
  );
}
