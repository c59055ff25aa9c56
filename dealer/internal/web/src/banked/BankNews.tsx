import type { BankedView, View } from "../api/types";
import { t } from "../language/say";
import { nameAt } from "../table/names";
import { sentence } from "../words";

/** Says why the house is banking, in a round whose bank a player had taken. */
export function BankNews({ view, banked }: { view: View; banked: BankedView }) {
  const news = newsOf(view, banked);
  return news ? (
    <p class="notices bank-news" role="status">
      {sentence(news)}
    </p>
  ) : null;
}

function newsOf(view: View, banked: BankedView): string | undefined {
  const taken = view.plays.findLastIndex((play) => play.move?.takeBank);
  const banker = view.plays[taken]?.position;
  if (!banker || banked.bank?.position || view.dealt) return undefined;
  const withdrew = view.plays.slice(taken + 1).find((play) => play.position === banker)?.move?.withdraw;
  if (banker === view.position) {
    // Of a bank that was returned unasked, its player has the dealer's own notice.
    return withdrew && t("You withdrew your bank, and your stake came back in full. The house banks this round.");
  }
  const name = nameAt(view, banker);
  return withdrew
    ? t("{name} withdrew their bank, so the house banks this round.", { name })
    : t("Nobody bet against {name}, so their bank was returned, and the house banks this round.", { name });
}
