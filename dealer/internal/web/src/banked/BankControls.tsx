import { useState } from "preact/hooks";
import type { BankOffer } from "../api/types";
import { money, requireMoney, shortMoney } from "../money";
import { ChoiceButton } from "../table/Panel";
import type { Sitting } from "../table/useTable";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { named } from "../words";

/** The offer of the bank. */
export function BankControls({ sitting, offer }: { sitting: Sitting; offer: BankOffer }) {
  const { view, action } = sitting;
  // The least stake would cover one minimum bet. Enough for the last round's bets again is a likelier wish.
  const others = view.lastResult?.banked?.bets.filter((bet) => bet.position !== view.position) ?? [];
  const again = others.reduce((total, bet) => total + BigInt(bet.wagerCents), BigInt(offer.houseWagerCents));
  const [stake, setStake] = useState(shortMoney(again > BigInt(offer.minStakeCents) ? again : offer.minStakeCents));
  const [houseWager, setHouseWager] = useState(shortMoney(offer.houseWagerCents));
  const [coBank, setCoBank] = useState(false);
  const [delivery, setDelivery] = useState(offer.deliveries[0]);
  const housePlays = offer.houseWagerCents !== "0" && !coBank;
  const fee = view.banked?.feeCents ?? "0";

  const take = () =>
    action.run(async () => {
      const houseWagerCents = housePlays ? requireMoney("the house’s bet", houseWager) : undefined;
      await sitting.move({
        takeBank: { stakeCents: requireMoney("your stake", stake), coBank, delivery, houseWagerCents },
      });
    });
  return (
    <>
      <p class="fine">You would play everyone, and take the copies.{fee !== "0" && ` The fee is ${money(fee)}.`}</p>
      <div class="fields">
        <Field amount label="Your stake" value={stake} onChange={setStake} onEnter={take} />
        {housePlays && <Field amount label="House bets" value={houseWager} onChange={setHouseWager} onEnter={take} />}
        {offer.deliveries.length > 1 && (
          <label class="field">
            <span>Delivery</span>
            <select value={delivery} onChange={(event) => setDelivery(event.currentTarget.value)}>
              {offer.deliveries.map((name) => (
                <option key={name} value={name}>
                  {named(name)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {offer.coBank && (
        <label class="tick">
          <input type="checkbox" checked={coBank} onChange={() => setCoBank(!coBank)} />
          Co-bank: the house takes half
        </label>
      )}
      <div class="buttons">
        <Button class="button primary" disabled={action.busy} onPress={take}>
          Take the bank
        </Button>
        <ChoiceButton sitting={sitting} choice={view.choices.find((choice) => choice.move?.passBank)} />
      </div>
    </>
  );
}
