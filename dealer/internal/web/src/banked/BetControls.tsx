import { useState } from "preact/hooks";
import type { BankedView } from "../api/types";
import { money, parseMoney, requireMoney, shortMoney } from "../money";
import { Chip } from "../pieces/Chips";
import { rackFor } from "../pieces/denominations";
import { notebook } from "../state/session";
import { originalOf } from "../table/join";
import { ChoiceButton } from "../table/Panel";
import { isOfTerms, nameAt } from "../table/seats";
import type { Sitting } from "../table/sitting";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { useKey } from "../ui/useKey";
import { named } from "../words";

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
  const { bank } = banked;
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
        wagerCents: requireMoney("the side bet", text),
      }));
      await sitting.move({ bet: { wagerCents: requireMoney("your bet", slip.wager), sideBets } });
      lastBets.set(originalOf(table.id), { ...slip, rules: view.rulesDigest });
    });
  // The dealer tells of a change only to those who were seated for it.
  const told = view.notices.some(isOfTerms);
  const newTerms = told || (!!last?.rules && last.rules !== view.rulesDigest);
  const repeats = slip === last && last.rules === view.rulesDigest && !told;
  useKey("r", repeats ? place : undefined);
  const onTheSide = sides.reduce((total, { text }) => total + (parseMoney(text) ?? 0n), 0n);

  return (
    <>
      {newTerms && !told && (
        <p class="against">This table’s terms have changed since your last bet here. Rules has the new ones.</p>
      )}
      {bank && bank.position > 0 && (
        <p class="against">
          You bet against {nameAt(view, bank.position)}, who banks with {money(bank.stakeCents)}
          {bank.coBank && " and as much again from the house"}.
          {banked.maxWagerCents !== table.maxWagerCents && ` It covers up to ${money(banked.maxWagerCents)} more.`}
        </p>
      )}
      <div class="rack" role="group" aria-label="Chips">
        {rackFor(BigInt(table.minWagerCents), most).map((value) => (
          <button key={String(value)} aria-label={`Add ${shortMoney(value)}`} onClick={() => addChip(value)}>
            <Chip value={value} />
          </button>
        ))}
      </div>
      <div class="fields">
        <Field amount label="Bet" value={slip.wager} placeholder="0" onChange={setWager} onEnter={place} />
        {table.payTables.map(({ name }) => (
          <Field
            amount
            key={name}
            label={named(name)}
            placeholder="Side bet"
            value={slip.sides[name] ?? ""}
            onChange={(text) => setChanged({ ...slip, sides: { ...slip.sides, [name]: text } })}
            onEnter={place}
          />
        ))}
        <button class="button" onClick={() => setChanged({ wager: "", sides: {} })}>
          Clear
        </button>
      </div>
      {table.payTables.map(
        ({ name, envy }) =>
          envy &&
          envy.fromCents !== "0" && (
            <p key={name} class="fine">
              {named(name)} earns envy on a bet of {money(envy.fromCents)} or more.
            </p>
          ),
      )}
      {banked.feeCents !== "0" && <p class="fine">A fee of {money(banked.feeCents)} goes with each bet.</p>}
      <div class="buttons fixed">
        <Button class="button primary" disabled={action.busy} onPress={place}>
          {repeats ? "Repeat bet" : "Bet"} {wager ? shortMoney(wager) : ""}
          {onTheSide > 0n && ` + ${shortMoney(onTheSide)}`}
          {newTerms && " on the new terms"}
          {repeats && (
            <kbd class="wide-only" title="Press R">
              R
            </kbd>
          )}
        </Button>
        <ChoiceButton sitting={sitting} choice={view.choices.find((choice) => choice.move?.sitOut)} />
      </div>
    </>
  );
}
