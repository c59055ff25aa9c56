// Words for the dealer's codes, which are the same in every language. What a house has named itself stays as it is.
import { named, titled } from "../words";
import { languageTag, t, wordFor } from "./say";

const spaced = (code: string) => code.replaceAll("-", " ");

export const betName = (payTable: string) => wordFor("pay table", payTable) ?? named(payTable);
export const lineName = (line: string) => wordFor("side bet", spaced(line)) ?? named(line);
export const wayName = (way: string) => wordFor("value", way) ?? titled(way);
export const optionName = (key: string) => wordFor("option", spaced(key)) ?? titled(key);

export function deliveryName(delivery: string): string {
  const names: Record<string, string | undefined> = {
    plain: t("Plain"),
    "cup-say": t("Cup Say"),
    "jung-quat": t("Jung Quat"),
    "chee-yee": t("Chee Yee"),
    "pai-yow": t("Pai Yow"),
  };
  return names[delivery] ?? named(delivery);
}

/** What a line of a pay table pays: "3", "7 to 2", "push" or "10% of meter". */
export function paysInWords(pays: string): string {
  const [, win, stake = "1"] = /^([\d.]+)(?:(?: to |[:/])(\d+))?$/.exec(pays) ?? [];
  if (win) return t("{win} to {stake}", { win: Number(win).toLocaleString(languageTag()), stake });
  const [, share] = /^(.+%) of meter$/.exec(pays) ?? [];
  if (share) return t("{share} of meter", { share });
  return pays === "push" ? t("push") : pays;
}

const units: Record<string, string> = { h: "hour", m: "minute", s: "second", ms: "millisecond" };

/** "1m0s" is "1m", or "1分鐘". */
const duration = (value: string) =>
  value
    .replace(/m0s$/, "m")
    .replace(/([\d.]+)(h|ms|m|s)/g, (_, n: string, unit: string) =>
      Number(n).toLocaleString(languageTag(), { style: "unit", unit: units[unit], unitDisplay: "narrow" }),
    );

export function optionValue(key: string, value: string): string {
  if (value === "true") return t("yes");
  if (value === "false") return t("no");

  if (key === "side-bets")
    return value.replace(/[^, ]+/g, (name) => wordFor("pay table", name) ?? wordFor("value", name) ?? name);
  return /^([\d.]+(h|ms|m|s))+$/.test(value) ? duration(value) : (wordFor("value", value) ?? value);
}
