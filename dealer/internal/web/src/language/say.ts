// Puts the page's sentences into the player's language. Until one is set, as in the console, that is English.
import { IntlMessageFormat, type FormatXMLElementFn } from "intl-messageformat";
import type { ComponentChildren } from "preact";

/** Translations, by the English sentence. The dealer's words for its codes are among them, as in "pay table: fortune". */
export type Catalogue = Record<string, string | undefined>;

let tag = "en";
let catalogue: Catalogue = {};
const formats = new Map<string, IntlMessageFormat>();

export function setLanguage(newTag: string, translations: Catalogue): void {
  tag = newTag;
  catalogue = translations;
  formats.clear();
}

/** The BCP 47 tag of the page's language, which is also the one that the dealer is asked to answer in. */
export const languageTag = () => tag;

function formatOf(english: string): IntlMessageFormat {
  const format = formats.get(english) ?? new IntlMessageFormat(catalogue[english] ?? english, tag);
  formats.set(english, format);
  return format;
}

/** Translates an ICU message. It must be written out in the call, where check-catalogues.js can find it. */
export const t = (english: string, values?: Record<string, string | number | boolean>) =>
  formatOf(english).format(values) as string;

/** The same for a sentence with elements in it. Each `<tag>` needs a function that wraps what it holds. */
export const rich = (
  english: string,
  values: Record<string, ComponentChildren | FormatXMLElementFn<ComponentChildren>>,
) => formatOf(english).format<ComponentChildren>(values) as ComponentChildren;

/** The word for one of the dealer's codes. There is none in English, or for a code that a house has made up. */
export const wordFor = (kind: "option" | "value" | "pay table" | "side bet", code: string) =>
  catalogue[`${kind}: ${code}`];
