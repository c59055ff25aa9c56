import { useState } from "preact/hooks";
import type { BankedView } from "../api/types";
import { betName } from "../language/codes";
import { t } from "../language/say";
import { money, parseMoney, requireMoney, shortMoney } from "../money";
import { Chip } from "../pieces/Chips";
import { rackFor } from "../pieces/denominations";
import { notebook } from "../state/session";
import { originalOf } from "../table/join";
import { nameAt } from "../table/names";
import { ChoiceButton } from "../table/Panel";
import { isOfTerms } from "../table/seats";
import type { Sitting } from "../table/sitting";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { useKey } from "../ui/useKey";
import { paragraph } from "../words";

/** A bet as typed. Side bets go by their pay tables. */
interface Slip {
  wager: string;
  sides: Record<string, string | undefined>;
  /** Once it is placed, the digest of the rules that it was placed under. */
  rules?: string;
}

const lastBets = notebook<Slip>("bets", 50);

export function BetControls({ sitting, banked }: { sitting: Sitting; banked: BankedView }) {
  const { view, table, action } = sitting;

  const last = lastBets.get(originalOf(table.id));
  const [changed, setChanged] = useState<Slip>();
  const slip: Slip = changed ?? last ?? { wager: shortMoney(table.minWagerCents), sides: {} };
  const wager = parseMoney(slip.wager);

  // The first chip replaces the amount that was suggested, and the rest add to it.
  const [stacking, setStacking] = useState(false);
  const setWager = (text: string) => {
    setChanged({ ...slip, wager: text });
    setStacking(true);
  };
  const most = BigInt(table.maxWagerCents);
  function addChip(value: bigint) {
    const stacked = value + (stacking ? (wager ?? 0n) : 0n);
    setWager(shortMoney(stacked < most ? stacked : most));
  }

  const sides = table.payTables
    .map(({ name }) => ({ name, text: slip.sides[name] ?? "" }))
    .filter(({ text }) => text.trim() && parseMoney(text) !== 0n);
  const place = () =>
    action.run(async () => {
      const sideBets = sides.map(({ name, text }) => ({
        payTable: name,
        wagerCents: requireMoney(t("the side bet"), text),
      }));
      await sitting.move({ bet: { wagerCents: requireMoney(t("your bet"), slip.wager), sideBets } });
      lastBets.set(originalOf(table.id), { ...slip, rules: view.rulesDigest });
    });
  // The dealer tells of a change only to those who were seated for it.
  const told = view.notices.some(isOfTerms);
  const newTerms = told || (!!last?.rules && last.rules !== view.rulesDigest);
  const repeats = slip === last && last.rules === view.rulesDigest && !told;
  useKey("r", repeats ? place : undefined);
  const onTheSide = sides.reduce((total, { text }) => total + (parseMoney(text) ?? 0n), 0n);
  const amount = (wager ? shortMoney(wager) : "") + (onTheSide > 0n ? ` + ${shortMoney(onTheSide)}` : "");

  return (
    <>
      {newTerms && !told && (
        <p class="against">{t("This table’s terms have changed since your last bet here. Rules has the new ones.")}</p>
      )}
      <Against sitting={sitting} banked={banked} />
      <div class="rack" role="group" aria-label={t("Chips")}>
        {rackFor(BigInt(table.minWagerCents), most).map((value) => (
          <button
            key={String(value)}
            aria-label={t("Add {amount}", { amount: shortMoney(value) })}
            onClick={() => addChip(value)}
          >
            <Chip value={value} />
          </button>
        ))}
      </div>
      <div class="fields">
        <Field amount label={t("Bet")} value={slip.wager} placeholder="0" onChange={setWager} onEnter={place} />
        {table.payTables.map(({ name }) => (
          <Field
            amount
            key={name}
            label={betName(name)}
            placeholder={t("Side bet")}
            value={slip.sides[name] ?? ""}
            onChange={(text) => setChanged({ ...slip, sides: { ...slip.sides, [name]: text } })}
            onEnter={place}
          />
        ))}
        <button class="button" onClick={() => setChanged({ wager: "", sides: {} })}>
          {t("Clear")}
        </button>
      </div>
      {table.payTables.map(
        ({ name, envy }) =>
          envy &&
          envy.fromCents !== "0" && (
            <p key={name} class="fine">
              {t("{bet} earns envy on a bet of {amount} or more.", {
                bet: betName(name),
                amount: money(envy.fromCents),
              })}
            </p>
          ),
      )}
      {banked.feeCents !== "0" && (
        <p class="fine">{t("A fee of {fee} goes with each bet.", { fee: money(banked.feeCents) })}</p>
      )}
      <div class="buttons fixed">
        <Button class="button primary" disabled={action.busy} onPress={place}>
          {repeats
            ? t("Repeat bet {amount}", { amount })
            : newTerms
              ? t("Bet {amount} on the new terms", { amount })
              : t("Bet {amount}", { amount })}
          {repeats && (
            <kbd class="wide-only" title={t("Press R")}>
              R
            </kbd>
          )}
        </Button>
        <ChoiceButton sitting={sitting} choice={view.choices.find((choice) => choice.move?.sitOut)} />
      </div>
    </>
  );
}

/** Whose bank a bet would meet, if not the house's, and how much of the bet it would cover. */
function Against({ sitting: { view, table }, banked }: { sitting: Sitting; banked: BankedView }) {
  const { bank, maxWagerCents, shortBank, coverLeftCents } = banked;
  if (!bank?.position) return null;
  const banker = { name: nameAt(view, bank.position), stake: money(bank.stakeCents) };
  return (
    <p class="against">
      {paragraph(
        bank.coBank
          ? t("You bet against {name}, who banks with {stake} and as much again from the house.", banker)
          : t("You bet against {name}, who banks with {stake}.", banker),
        maxWagerCents !== table.maxWagerCents && t("It covers up to {amount} more.", { amount: money(maxWagerCents) }),
        shortBank &&
          t(
            "After the bets so far, it covers {amount} of yours, or less if more bets come. What it does not reach is returned.",
            { amount: money(coverLeftCents) },
          ),
      )}
    </p>
  );
}
