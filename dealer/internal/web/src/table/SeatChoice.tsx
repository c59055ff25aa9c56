import { range } from "../fair/orders";
import { t } from "../language/say";
import { Button } from "../ui/Button";
import { listed } from "../words";
import { nameAt } from "./names";
import { seatAt } from "./seats";
import type { Sitting } from "./sitting";

/** The free seats, for a player who has staked nothing or has no seat, each with the partners that it would give. */
export function SeatChoice({ sitting, partnersOf }: { sitting: Sitting; partnersOf?: (position: number) => number[] }) {
  const { view, table, action } = sitting;
  const free = range(table.seatCount + 1).filter((at) => at > 0 && !seatAt(view, at));
  const committed = view.held || view.choices.some((choice) => choice.move?.withdraw);
  const company = view.table?.seats.some((seat) => seat.position !== view.position);
  if (committed || !company || free.length === 0 || view.table?.status !== "TABLE_STATUS_OPEN") return null;
  return (
    <div class="seat-choice" role="group" aria-label={t("Choose a seat")}>
      <span>{view.position > 0 ? t("Move to") : t("Sit in")}</span>
      {free.map((at) => {
        const partners = (partnersOf?.(at) ?? []).filter((other) => other !== view.position && seatAt(view, other));
        return (
          <Button key={at} class="button small" onPress={() => action.run(() => sitting.sit(at))}>
            {partners.length > 0
              ? t("Seat {seat}, as partner of {names}", {
                  seat: at,
                  names: listed(partners.map((other) => nameAt(view, other))),
                })
              : t("Seat {seat}", { seat: at })}
          </Button>
        );
      })}
    </div>
  );
}
