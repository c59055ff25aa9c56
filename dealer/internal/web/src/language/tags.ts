// Which languages there are, and which of them suits a reader.

/** The names of the files in catalogues/, which build.js writes in. */
declare const CATALOGUES: string[];

export const languages = ["en", ...CATALOGUES];

/** A language's name for itself. */
export const ownName = (tag: string) => new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;

/** "zh-HK" is written in "zh-Hant", and "en-GB" in "en-Latn". */
function writtenForm(tag: string): string | undefined {
  try {
    const { language, script = "" } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch {
    return undefined; // It is no tag.
  }
}

/** The language for the first of some tags that the page has one for. */
export function bestOf(wishes: readonly string[]): string {
  const found = wishes.flatMap((wish) => languages.find((tag) => writtenForm(tag) === writtenForm(wish)) ?? []);
  return found[0] ?? "en";
}

/** The browser's own variety of a language, such as "en-GB" or "zh-HK", since those write dates differently. */
export const varietyOf = (tag: string) =>
  navigator.languages.find((own) => writtenForm(own) === writtenForm(tag)) ?? tag;
