import { useState } from "preact/hooks";
import type { View, WesternView } from "../api/types";
import { t } from "../language/say";
import { nameAt } from "../table/names";
import { freeSeats, maySeatBots, readyMove, seatAt } from "../table/seats";
import type { Sitting } from "../table/sitting";
import { StartButtons } from "../table/StartButtons";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Sheet";
import { listed, paragraph } from "../words";

/** Whether the player is being asked to put up a stake. */
export const stakes = ({ view, table }: Sitting, { deal, noStake }: WesternView) =>
  !!readyMove(view) && deal === 1 && table.minWagerCents !== "0" && !noStake;

/** The free seats that would give the player a person as a partner, if they have none where they are. */
function seatsBesideFriends(view: View, { seats }: WesternView) {
  const friendsOf = (at: number) =>
    (seats[at - 1]?.partners ?? []).filter((other) => other !== view.position && seatAt(view, other)?.bot === false);
  if (friendsOf(view.position).length > 0) return [];
  return seats
    .filter(({ position }) => !seatAt(view, position) && friendsOf(position).length > 0)
    .map(({ position }) => ({ seat: position, names: listed(friendsOf(position).map((at) => nameAt(view, at))) }));
}

/** Before a deal: get ready, and send for bots if seats are free. */
export function StartControls({ sitting, western }: { sitting: Sitting; western: WesternView }) {
  const { view, table, action } = sitting;
  const free = freeSeats(sitting);
  const ready = readyMove(view);
  const staking = stakes(sitting, western);
  const better = seatsBesideFriends(view, western);
  const [asking, setAsking] = useState(false);
  async function playBots() {
    // If the bots change what the match is for, the player is asked again.
    const seated = await sitting.seatBots();
    if (ready && seated?.turn === view.turn) await sitting.move(ready);
  }
  async function askOrPlay() {
    if (better.length > 0) setAsking(true);
    else await playBots();
  }
  const answer = (task: () => Promise<void>) => () => {
    setAsking(false);
    action.run(task);
  };
  return (
    <>
      {free > 0 && (
        <p class="fine">
          {paragraph(
            t("{n, plural, one {# seat} other {# seats}} to fill.", { n: free }),
            maySeatBots(sitting)
              ? t("Play against bots now, or get ready and wait for company.")
              : t("The match starts when everyone is ready."),
          )}
        </p>
      )}
      {western.noStake && western.deal === 1 && (
        <p class="fine">{t("The house does not stake bots here, so this match is for no stake.")}</p>
      )}
      <StartButtons sitting={sitting} stakeCents={staking ? table.minWagerCents : undefined} playBots={askOrPlay} />
      {asking && better.length > 0 && (
        <Dialog title={t("Partners or opponents?")} narrow onClose={() => setAsking(false)}>
          <p>
            {t("As you sit now, you would play against {names}, with a bot as your partner.", {
              names: listed(better.map(({ names }) => names)),
            })}
          </p>
          {better.map((choice) => (
            <Button key={choice.seat} class="button primary" onPress={answer(() => sitting.sit(choice.seat))}>
              {t("Move to seat {seat}, as partner of {names}", choice)}
            </Button>
          ))}
          <Button onPress={answer(playBots)}>{t("Play as opponents")}</Button>
        </Dialog>
      )}
    </>
  );
}
