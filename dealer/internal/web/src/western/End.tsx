import type { OpenEnd } from "../api/types";
import { Button } from "../ui/Button";
import { classes } from "../words";
import type { Picker } from "./usePick";

/** A place where a tile can go. It lights up when the player has one for it. */
export function End({ end, picker }: { end: OpenEnd; picker: Picker }) {
  const shows = end.shows.join("/");
  const label = `${end.name}, showing ${end.shows.join(" and ")}`;
  if (picker.fitting({ tile: picker.tile, end: end.id }).length === 0) {
    return (
      <span class="end" role="img" aria-label={label}>
        <b>{shows}</b>
      </span>
    );
  }
  return (
    <Button
      class={classes("end open", (!!picker.tile || picker.end === end.id) && "wanted")}
      label={`Play on ${label}`}
      onPress={() => picker.pick({ end: end.id })}
    >
      <b>{shows}</b>
    </Button>
  );
}
