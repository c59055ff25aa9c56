import type { OpenEnd } from "../api/types";
import { t } from "../language/say";
import { Button } from "../ui/Button";
import { classes, listed } from "../words";
import type { Picker } from "./usePick";

/** A place where a tile can go, with the half that it needs. It lights up when the player has one for it. */
export function End({ end, picker }: { end: OpenEnd; picker: Picker }) {
  // Where the next half does not match this one, the plus says that it is to be added.
  const needs = end.needs.length === 0 ? "★" : (end.needs.join() === end.shows.join() ? "" : "+") + end.needs.join("/");
  const about = { end: picker.inNames(end.name), shows: listed(end.shows.map(String)), takes: end.takes };
  const label = t("{end}, which shows {shows} and takes {takes}", about);
  if (picker.fitting({ tile: picker.tile, end: end.id }).length === 0) {
    return (
      <span class="end" role="img" aria-label={label} title={t("Takes {takes}", about)}>
        <b>{needs}</b>
      </span>
    );
  }
  return (
    <Button
      class={classes("end open", (!!picker.tile || picker.end === end.id) && "wanted")}
      label={t("Play on {end}, which shows {shows} and takes {takes}", about)}
      onPress={() => picker.pick({ end: end.id })}
    >
      <b>{needs}</b>
    </Button>
  );
}
