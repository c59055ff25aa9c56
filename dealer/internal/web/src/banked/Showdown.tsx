import type { BankedResult, BetResult } from "../api/types";
import { betName, lineName, paysInWords } from "../language/codes";
import { t } from "../language/say";
import { money, signedMoney, sum, toneOf, type Cents } from "../money";
import { isCard, piecesOf } from "../pieces/holding";
import { fates, Hands, Pieces } from "../pieces/Piece";
import { capitalized, classes, sentence } from "../words";

const outcomes = () => ({
  OUTCOME_WIN: { tone: "gain", headline: t("You win"), hands: t("Your hands won") },
  OUTCOME_PUSH: { tone: "level", headline: t("Push"), hands: t("Your hands pushed") },
  OUTCOME_LOSE: { tone: "loss", headline: t("You lose"), hands: t("Your hands lost") },
  OUTCOME_UNSPECIFIED: undefined,
});

/** For when side bets or a fee take the money another way than the hands went. */
const onBalance = () => ({ gain: t("You come out ahead"), level: t("You break even"), loss: t("You come out behind") });

const betAt = (result: BankedResult, position: number) => result.bets.find((bet) => bet.position === position);
const banked = (result: BankedResult, position: number) => position > 0 && result.bank?.position === position;

/** All that a position won or lost, side bets included. Undefined if it did not play. */
export function netAt(result: BankedResult, position: number): bigint | undefined {
  if (banked(result, position)) return BigInt(result.bankerNetCents);
  const bet = betAt(result, position);
  return bet && sum([bet.netCents, ...bet.sideBets.map((side) => side.netCents)]);
}

/** A position's result in a word or a figure, which is the same wherever it is shown. */
export const figureOf = (net: bigint, bet?: BetResult) =>
  bet?.outcome === "OUTCOME_PUSH" && net === 0n ? t("Push") : signedMoney(net);

export function headlineOf(result: BankedResult, position: number): string {
  const bet = betAt(result, position);
  if (!bet) return t("You banked");
  const [outcome, tone] = [outcomes()[bet.outcome], toneOf(netAt(result, position) ?? 0n)];
  return outcome?.tone === tone ? outcome.headline : onBalance()[tone];
}

export function Headline({ result, position }: { result: BankedResult; position: number }) {
  const net = position > 0 ? netAt(result, position) : undefined;
  const bet = betAt(result, position);
  const outcome = bet && outcomes()[bet.outcome];
  return net === undefined ? null : (
    <p class={`headline ${toneOf(net)}`}>
      <span>{headlineOf(result, position)}</span> <strong>{signedMoney(net)}</strong>
      {outcome && (bet.sideBets.length > 0 || outcome.tone !== toneOf(net)) && (
        <small>
          {outcome.hands} {signedMoney(sum([bet.netCents, result.feeCents]))}
          {result.feeCents !== "0" && ` · ${t("Fee")} ${signedMoney(-BigInt(result.feeCents))}`}
          {bet.sideBets.length > 0 && ` · ${t("On the side")} ${signedMoney(net - BigInt(bet.netCents))}`}
        </small>
      )}
      {bet?.note && <small>{sentence(bet.note)}</small>}
    </p>
  );
}

/** The player's hands beside the banker's, for a phone, where the controls may cover both on the felt. */
export function OwnHands({ result, position }: { result: BankedResult; position: number }) {
  const bet = position > 0 ? betAt(result, position) : undefined;
  if (!bet && !banked(result, position)) return null;
  return (
    <div class="own-hands" aria-hidden="true">
      {bet && (
        <div>
          <small>{t("Yours")}</small>
          <Hands setting={bet.setting} front={bet.front} rear={bet.rear} />
        </div>
      )}
      <div>
        <small>{bet ? t("The banker’s") : t("Yours")}</small>
        <Hands setting={result.bankerSetting} />
      </div>
    </div>
  );
}

/** Why each hand won, lost or copied, and where the money went. The viewer's own bet comes first. */
export function Showdown({
  result,
  position,
  nameOf,
}: {
  result: BankedResult;
  position: number;
  nameOf: (position: number) => string;
}) {
  const own = position > 0 ? betAt(result, position) : undefined;
  return (
    <div class="showdown">
      {own && <Bet bet={own} result={result} whose={t("Yours")} nameOf={nameOf} />}
      {banked(result, position) && (
        <>
          <Hands setting={result.bankerSetting} />
          <dl class="terms">
            <Line
              label={result.bank?.coBank ? t("Your half of the bets") : t("Bets won less bets paid")}
              amount={sum([result.bankerNetCents, result.bankerCommissionCents])}
            />
            <Charges cents={result.bankerCommissionCents} fee={result.feeCents} />
          </dl>
        </>
      )}
      {result.bets
        .filter((bet) => bet !== own)
        .map((bet) => {
          const net = netAt(result, bet.position) ?? 0n;
          return (
            <details key={bet.position} class="other">
              <summary>
                <span>{capitalized(nameOf(bet.position))}</span>
                <span class={toneOf(net)}>{figureOf(net, bet)}</span>
              </summary>
              <Bet bet={bet} result={result} whose={t("Theirs")} nameOf={nameOf} />
            </details>
          );
        })}
    </div>
  );
}

interface BetProps {
  bet: BetResult;
  result: BankedResult;
  whose: string;
  nameOf: (position: number) => string;
}

function Bet({ bet, result, whose, nameOf }: BetProps) {
  const amounts = { wager: money(bet.wagerCents), covered: money(bet.actionCents) };
  const wagered =
    bet.actionCents === bet.wagerCents
      ? t("Bet of {wager}", amounts)
      : t("Bet of {wager}, of which the bank covered {covered}", amounts);
  const ofCards = piecesOf(bet.setting).some(isCard);
  return (
    <>
      {(["front", "rear"] as const).map((side) => {
        const fate = fates()[bet[side]?.winner ?? "WINNER_UNSPECIFIED"];
        const word = fate?.word.toLowerCase() ?? "";
        return (
          <div key={side} class={classes("duel", ofCards && "cards")}>
            <span class="versus">
              <span role="group" aria-label={whose}>
                <Pieces pieces={bet.setting?.[side]?.pieces} />
              </span>
              <small aria-hidden="true">{t("v")}</small>
              <span role="group" aria-label={t("The banker’s")}>
                <Pieces pieces={result.bankerSetting?.[side]?.pieces} />
              </span>
            </span>
            <p>
              <strong class={fate?.tone}>
                {side === "front" ? t("Front hand: {fate}", { fate: word }) : t("Rear hand: {fate}", { fate: word })}
              </strong>
              {sentence(bet[side]?.reason ?? "")}
            </p>
          </div>
        );
      })}
      {bet.note && <p>{sentence(bet.note)}</p>}
      <dl class="terms">
        <Line label={wagered} amount={sum([bet.netCents, bet.commissionCents])} />
        <Charges cents={bet.commissionCents} fee={bet.position > 0 ? result.feeCents : "0"} />
        {bet.sideBets.map((side) => (
          <SideBet key={side.payTable} side={side} nameOf={nameOf} />
        ))}
        {(bet.sideBets.length > 0 || bet.commissionCents !== "0") && (
          <Line label={t("In all")} amount={netAt(result, bet.position) ?? 0n} />
        )}
      </dl>
    </>
  );
}

function SideBet({ side, nameOf }: { side: BetResult["sideBets"][number]; nameOf: BetProps["nameOf"] }) {
  const { payTable, wagerCents, line, pays, netCents, envyCents, envied } = side;
  const placed = { bet: betName(payTable), wager: money(wagerCents) };
  return (
    <>
      <Line
        label={
          line
            ? t("{bet}, {wager}: {line} ({pays})", { ...placed, line: lineName(line), pays: paysInWords(pays) })
            : t("{bet}, {wager}: lost", placed)
        }
        amount={BigInt(netCents) - BigInt(envyCents)}
      />
      {envied.map((hand) => (
        <Line
          key={hand.position}
          label={t("Envy: {name} had {line}", { name: nameOf(hand.position), line: lineName(hand.line) })}
          amount={hand.envyCents}
        />
      ))}
    </>
  );
}

/** What the house took, of which any flat fee is a part. */
function Charges({ cents, fee }: { cents: string; fee: string }) {
  return (
    <>
      {cents !== fee && <Line label={t("Commission")} amount={BigInt(fee) - BigInt(cents)} />}
      {fee !== "0" && <Line label={t("Fee")} amount={-BigInt(fee)} />}
    </>
  );
}

function Line({ label, amount }: { label: string; amount: Cents }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{signedMoney(amount)}</dd>
    </div>
  );
}
