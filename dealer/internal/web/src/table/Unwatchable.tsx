import type { Refusal } from "../api/http";
import { t } from "../language/say";
import type { Action } from "../state/async";
import { seatRefused, seats } from "../state/session";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

interface Props {
  id: string;
  refusal: Refusal;
  action: Action;
  join: () => Promise<void>;
}

/** Stands in for a table that the dealer will not show. One that is somebody else's may have a seat at a copy. */
export function Unwatchable({ id, refusal, action, join }: Props) {
  const mayJoin = refusal.reason === "NOT_ALLOWED";
  const atLaunch = seatRefused.get();
  const why = atLaunch?.id === id ? atLaunch.why : refusal.message;
  return (
    <div class="loading">
      {mayJoin && seats.get(id) !== undefined && <p>{t("Your seat was freed while you were away.")}</p>}
      <Notice error={action.error ?? why} />
      {mayJoin && (
        <Button class="button primary" disabled={action.busy} onPress={() => action.run(join)}>
          {t("Take a seat at a table like it")}
        </Button>
      )}
      <a class="button" href="#/">
        {t("See the tables")}
      </a>
    </div>
  );
}
