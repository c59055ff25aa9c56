import type { BankedResult, BankedView } from "../api/types";
import { range } from "../fair/orders";
import { t } from "../language/say";
import { shortMoney, sum, toneOf } from "../money";
import { ChipPile } from "../pieces/Chips";
import { Hands, Pieces } from "../pieces/Piece";
import { plateName } from "../table/names";
import { canSit, playedAt, seatAt } from "../table/seats";
import type { Sitting } from "../table/sitting";
import { Button } from "../ui/Button";
import { classes } from "../words";
import type { Place } from "./places";
import { figureOf, netAt } from "./Showdown";

interface Props {
  position: number;
  place: Place;
  sitting: Sitting;
  banked: BankedView;
  /** The showdown, while it is on the felt. */
  result?: BankedResult;
}

/** One position: its tiles or cards, its chips and its name. */
export function Position(props: Props) {
  const { position, place, sitting, banked } = props;
  const { view, action, ended } = sitting;
  // Whoever has taken a seat since the showdown has no part in it.
  const played = playedAt(view, ended, position);
  const result = position === 0 || played ? props.result : undefined;
  const { bank } = banked;
  const banks = bank?.position === position;
  const spot = banked.spots.find((each) => each.position === position);
  const bet = result?.bets.find((each) => each.position === position);
  const net = result && netAt(result, position);
  const seats = seatAt(view, position) ? view.table?.seats : result && ended?.seats;
  const name = position === 0 ? t("House") : plateName(seats ?? [], position);
  const hasBanked = result?.bank?.position === position;
  const amount = (banks ? bank.stakeCents : (result ? bet : spot)?.wagerCents) ?? "0";
  const onTheSide = sum(spot?.sideBets.map((side) => side.wagerCents) ?? []);
  const own = position > 0 && position === view.position;
  const note = spot?.satOut && t("Sitting out");
  // A phone has no room for a circle that holds nothing new, or beside a long name. Wide characters take more bytes.
  const isSpare = banks || hasBanked || (!!name && (amount === "0" || new TextEncoder().encode(name).length > 9));

  return (
    <div
      class={classes(
        `position at-${place}`,
        own && "own",
        !name && "vacant",
        view.awaited.includes(position) && !result && "awaited",
      )}
      role="group"
      aria-label={
        position === 0
          ? t("The house")
          : own
            ? t("Seat {seat}, yours", { seat: position })
            : t("Seat {seat}", { seat: position })
      }
    >
      <div class="lying">
        <Lying {...props} result={result} />
      </div>
      <div class="place-setting">
        {(position > 0 || amount !== "0") && (
          <span class={classes("circle", isSpare && "spare")} aria-hidden="true">
            {amount === "0" ? <small>{position}</small> : <ChipPile amount={amount} />}
          </span>
        )}
        {name ? (
          <span class="plate">
            {own && <small class="you">{t("you")}</small>}
            <bdi>{name}</bdi>
            {net !== undefined ? (
              <strong class={toneOf(net)}>{figureOf(net, bet)}</strong>
            ) : amount !== "0" ? (
              <strong>
                {shortMoney(amount)}
                {onTheSide > 0n && ` + ${shortMoney(onTheSide)}`}
              </strong>
            ) : (
              note && <small>{note}</small>
            )}
          </span>
        ) : (
          canSit(view) && (
            <Button
              class="button small"
              label={t("Sit in seat {seat}", { seat: position })}
              onPress={() => action.run(() => sitting.sit(position))}
            >
              {t("Sit")}
            </Button>
          )
        )}
        {banks ? (
          <span class="marker">{bank.coBank ? "Co-bank" : t("Bank")}</span>
        ) : (
          hasBanked && <small class="banked-last">{t("Banked")}</small>
        )}
      </div>
    </div>
  );
}

function Lying({ position, sitting: { view, table }, banked, result }: Props) {
  if (result) {
    const bet = result.bets.find((each) => each.position === position);
    if (result.bank?.position === position) return <Hands setting={result.bankerSetting} />;
    return bet ? <Hands setting={bet.setting} front={bet.front} rear={bet.rear} /> : null;
  }
  if (!view.dealt) return null;
  if (position === 0 && banked.bankerSetting) return <Hands setting={banked.bankerSetting} />;
  if (position === view.position && banked.holding.length > 0) {
    return banked.setting ? <Hands setting={banked.setting} /> : <Pieces pieces={banked.holding} />;
  }
  const spot = banked.spots.find((each) => each.position === position && !each.satOut);
  if (!spot && banked.bank?.position !== position) return <i class="stack dead" />;
  const poker = table.game === "poker";
  return (
    <span
      class={classes("pieces face-down", spot?.set && "set")}
      role="img"
      aria-label={spot?.set ? t("Set, face down") : t("Face down")}
    >
      {range(poker ? 7 : 4).map((i) => (
        <i key={i} class={poker ? "piece card" : "piece tile"} />
      ))}
    </span>
  );
}
