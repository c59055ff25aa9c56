import { useState } from "preact/hooks";
import type { BankOffer } from "../api/types";
import { deliveryName } from "../language/codes";
import { t } from "../language/say";
import { money, requireMoney, shortMoney } from "../money";
import { ChoiceButton } from "../table/Panel";
import type { Sitting } from "../table/sitting";
import { Button } from "../ui/Button";
import { Field } from "../ui/Field";
import { paragraph } from "../words";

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
      const houseWagerCents = housePlays ? requireMoney(t("the house’s bet"), houseWager) : undefined;
      await sitting.move({
        takeBank: { stakeCents: requireMoney(t("your stake"), stake), coBank, delivery, houseWagerCents },
      });
    });
  return (
    <>
      <p class="fine">
        {paragraph(
          t("Everyone would bet against you, and you would win the copies. You can lose no more than your stake."),
          fee !== "0" && t("The fee is {fee}.", { fee: money(fee) }),
        )}
      </p>
      <div class="fields">
        <Field amount label={t("Your stake")} value={stake} onChange={setStake} onEnter={take} />
        {housePlays && (
          <Field amount label={t("House bets")} value={houseWager} onChange={setHouseWager} onEnter={take} />
        )}
        {offer.deliveries.length > 1 && (
          <label class="field">
            <span>{t("Delivery")}</span>
            <select value={delivery} onChange={(event) => setDelivery(event.currentTarget.value)}>
              {offer.deliveries.map((name) => (
                <option key={name} value={name}>
                  {deliveryName(name)}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {offer.coBank && (
        <label class="tick">
          <input type="checkbox" checked={coBank} onChange={() => setCoBank(!coBank)} />
          {t("Co-bank: the house takes half")}
        </label>
      )}
      <details class="fine options">
        <summary>{t("What do these mean?")}</summary>
        <dl>
          <dt>{t("Your stake")}</dt>
          <dd>
            {t("It pays the winners, and you get back the rest with what you win. {stake} is enough for a round.", {
              stake: money(offer.minStakeCents),
            })}
          </dd>
          {offer.houseWagerCents !== "0" && (
            <>
              <dt>{t("House bets")}</dt>
              <dd>
                {t("The house plays a hand against you too, for up to {most}. You may ask for less.", {
                  most: money(offer.houseWagerCents),
                })}
              </dd>
            </>
          )}
          {offer.deliveries.length > 1 && (
            <>
              <dt>{t("Delivery")}</dt>
              <dd>
                {t(
                  "The pattern in which the hands are taken from the woodpile. It is a custom, and changes nobody’s odds.",
                )}
              </dd>
            </>
          )}
          {offer.coBank && (
            <>
              <dt>{t("Co-bank")}</dt>
              <dd>
                {t(
                  "The house matches your stake and shares the win or loss. It does not bet against you, and your " +
                    "hands are set the house way.",
                )}
              </dd>
            </>
          )}
          <dt>{t("Pass the bank")}</dt>
          <dd>{t("You bet as usual, and the offer moves on. The dealer passes for you if your time runs out.")}</dd>
        </dl>
      </details>
      <div class="buttons">
        <Button class="button primary" disabled={action.busy} onPress={take}>
          {t("Take the bank")}
        </Button>
        <ChoiceButton sitting={sitting} choice={view.choices.find((choice) => choice.move?.passBank)} />
      </div>
    </>
  );
}
