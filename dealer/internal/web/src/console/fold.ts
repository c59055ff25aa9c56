// Letters that people type as plain ones, though Unicode does not take them apart.
const plainLetters: Record<string, string | undefined> = { đ: "d", ø: "o", ł: "l", ı: "i", ß: "ss", ς: "σ" };

/** Drops case, accents, width and extra spaces for a search, as the dealer's package fold does. */
export const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    .replace(/./gu, (letter) => plainLetters[letter] ?? letter)
    .replace(/\s+/g, " ")
    .trim();
