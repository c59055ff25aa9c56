import { t } from "../language/say";

const suits: Record<string, string | undefined> = {
  s: "M10 0C7 5 1 8 1 12.2c0 4 5 5.3 7.9 2.2C8.7 17 8 18.5 6.5 20h7c-1.5-1.5-2.2-3-2.4-5.6 2.9 3.1 7.9 1.8 7.9-2.2C19 8 13 5 10 0z",
  h: "M10 19.5C7 15 .5 11 .5 5.8.5.3 8.3-.9 10 4.8c1.7-5.7 9.5-4.5 9.5 1C19.5 11 13 15 10 19.5z",
  d: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10 4.5-4.5 8-10z",
  c: "M7.3 8.1a4.5 4.5 0 1 1 5.4 0 4.5 4.5 0 1 1-1.7 5.7q.3 4 2.5 6.2h-7q2.2-2.2 2.5-6.2a4.5 4.5 0 1 1-1.7-5.7z",
};
const star = "M10 0l2.9 6.6 7.1.7-5.4 4.8 1.6 7.1L10 15.5l-6.2 3.7 1.6-7.1L0 7.3l7.1-.7z";

function cardName(rank: string, suit: string): string {
  const name = t("{rank, select, T {10} J {Jack} Q {Queen} K {King} A {Ace} other {{rank}}}", { rank });
  return t("{name} of {suit, select, s {spades} h {hearts} d {diamonds} other {clubs}}", { name, suit });
}

/** A playing card, such as "As", "Td" or "Jo". Its corner says it all, so that cards can overlap. */
export function Card({ card }: { card: string }) {
  const [rank = "", letter = ""] = card;
  const suit = suits[letter];
  const label = suit ? cardName(rank, letter) : t("Joker");
  return (
    <svg class={`piece card suit-${letter}`} viewBox="0 0 60 84" role="img" aria-label={label}>
      <text x="16" y="26" textLength={rank === "T" || !suit ? 25 : undefined} lengthAdjust="spacingAndGlyphs">
        {suit ? rank.replace("T", "10") : "Jo"}
      </text>
      <path d={suit ?? star} transform="translate(7.5 30) scale(.85)" />
      <path d={suit ?? star} transform="translate(28 52) scale(1.3)" />
    </svg>
  );
}
