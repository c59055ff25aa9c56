import { useCallback, useEffect, useState } from "preact/hooks";
import { t } from "../language/say";
import { money } from "../money";
import { useAction, useLoad } from "../state/async";
import { currentQuery } from "../state/route";
import { account, refreshBalance } from "../state/session";
import { useStore } from "../state/store";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Loading, Notice } from "../ui/Notice";
import { save } from "../ui/save";
import { asCsv } from "./csv";
import { Filters } from "./Filters";
import { Line } from "./Line";
import { extend, fetchAgain, forgetPlace, leaveAt, moneyNow, placeLeft, type Statement } from "./statement";

export function History({ query }: { query: string }) {
  const action = useAction();
  useEffect(() => void refreshBalance(), []);
  async function download() {
    // A number that is still being typed goes into the address as its field loses the focus.
    document.querySelector<HTMLElement>(".filters :focus")?.blur();
    save("statement.csv", "text/csv", await asCsv(currentQuery()));
  }
  return (
    <div class="page history">
      <div class="table-bar">
        <div>
          <h1>{t("Your statement")}</h1>
          <span>{t("Each round is dealt again from its seeds, here in your browser")}</span>
        </div>
        <Button label={t("Download as CSV")} disabled={action.busy} onPress={() => action.run(download)}>
          <Icon name="download" /> {t("CSV")}
        </Button>
      </div>
      <Notice error={action.error} />
      <Filters query={query} />
      <Lines key={query} query={query} />
    </div>
  );
}

/** How long to wait before asking again for lines that did not come, in milliseconds. */
const retryTime = 5000;

function Lines({ query }: { query: string }) {
  const [left] = useState(() => (placeLeft()?.query === query ? placeLeft() : undefined));
  const first = useLoad(useCallback(async () => left?.statement ?? extend(query, undefined, true), [left, query]));
  const [longer, setLonger] = useState<Statement>();
  const action = useAction();
  const statement = longer ?? first.value;
  useEffect(() => {
    if (first.value && left) scrollTo(0, left.scrollY);
    forgetPlace();
  }, [first.value, left]);
  useStore(account);
  const now = moneyNow();
  useEffect(() => {
    if (!statement || statement.asOf === now) return;
    let wanted = true;
    const renew = () =>
      fetchAgain(query, statement).then(
        (fresh) => wanted && setLonger(fresh),
        () => setTimeout(() => wanted && void renew(), retryTime),
      );
    void renew();
    return () => {
      wanted = false;
    };
  }, [query, statement, now]);
  if (!statement) return <Loading of={first} />;

  const { lines, nextPageToken, wallet } = statement;
  const filter = new URLSearchParams(query);
  const earliest = lines.at(-1);
  if (!earliest && query) return <p class="empty">{t("Nothing in your statement matches.")}</p>;
  if (!earliest) {
    return (
      <p class="empty">
        {t("You have not finished a round yet.")} <a href="#/">{t("Choose a table")}</a>
      </p>
    );
  }
  const byDateAlone = !["table", "game", "round"].some((key) => filter.has(key));
  return (
    <>
      {wallet && <p class="fine">{t("Your balance and your transfers are at the site that you came from.")}</p>}
      {!wallet && !byDateAlone && <p class="fine">{t("Each balance also counts the lines that are left out.")}</p>}
      {lines.map((line, i) => (
        <Line key={i} line={line} wallet={wallet} onOpen={() => leaveAt(query, statement)} />
      ))}
      {!nextPageToken && !wallet && byDateAlone && earliest.kind !== "LINE_KIND_OPENING" && (
        <p class="brought-forward">
          {t("Brought forward: {amount}", { amount: money(BigInt(earliest.balanceCents) - BigInt(earliest.cents)) })}
        </p>
      )}
      {nextPageToken && (
        <Button
          disabled={action.busy}
          onPress={() => action.run(async () => setLonger(await extend(query, statement, true)))}
        >
          {t("Earlier lines")}
        </Button>
      )}
      <Notice error={action.error} />
    </>
  );
}
