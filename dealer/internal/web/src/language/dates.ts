import { languageTag } from "./say";
import { varietyOf } from "./tags";

export const dayAndTime = (time: string) =>
  new Date(time)
    .toLocaleString(varietyOf(languageTag()), { dateStyle: "short", timeStyle: "short" })
    .replaceAll(" ", "\u00a0");

export const timeOfDay = (time: number) =>
  new Date(time).toLocaleTimeString(varietyOf(languageTag()), { timeStyle: "short" });
