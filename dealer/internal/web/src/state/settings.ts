// What the dealer's config file says of the site that the page is a part of. The dealer writes it into index.html.

import { t } from "../language/say";

interface Settings {
  /** The sites that may frame the page. One may begin with a wildcard, as https://*.casino.example does. */
  origins?: string[];
  name?: string;
  logo?: string;
  colour?: string;
  /** The colour of text on `colour`. */
  ink?: string;
}

const written = document.querySelector<HTMLMetaElement>("meta[name=site]")?.content;

export const settings = JSON.parse(written ?? "{}") as Settings;

export const siteName = () => settings.name ?? t("Pai Gow");

/** Turns on the rules of brand.css. The policy bars a style in the markup, but not one that a script sets. */
export function applyColour(): void {
  const { colour, ink } = settings;
  if (!colour || !ink) return;
  const root = document.documentElement;
  root.style.setProperty("--brand", colour);
  root.style.setProperty("--on-brand", ink);
  root.classList.add("branded");
}
