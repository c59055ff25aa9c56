// The operator's site, if that is where the player came from.
import { redeemLaunch, sit } from "../api/dealer";
import type { Account } from "../api/types";
import { tableLink } from "./route";
import { stored } from "./store";

/** The last launch. Its account stands in while the site's wallet cannot be asked for the balance. */
export const site = stored<{ returnUrl: string; account?: Account } | undefined>("site", undefined);

const codeOf = () => /^#\/launch\/(.+)/.exec(location.hash)?.[1];

// A site may point its frame at a new launch, which by itself loads nothing.
addEventListener("hashchange", () => isLaunch() && location.reload());

export const isLaunch = () => !!codeOf();

/** Takes the code out of the address, signs in by it, and goes to its table. */
export async function takeLaunch(signIn: (token: string) => Promise<void>): Promise<void> {
  const code = codeOf() ?? "";
  history.replaceState(null, "", "#/");
  const { token, account, tableId, returnUrl } = await redeemLaunch(code);
  site.set({ returnUrl, account });
  await signIn(token);
  if (!tableId) return;
  // With no seat to be had, the table's page says so.
  await sit(tableId).catch(() => undefined);
  location.replace(tableLink(tableId));
}
