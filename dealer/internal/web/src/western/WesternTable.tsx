import type { View, WesternView } from "../api/types";
import { RoundCheck } from "../fair/Proof";
import { DominoArt } from "../pieces/Art";
import { money, signedMoney, toneOf } from "../money";
import { HighestHalf } from "../pieces/Domino";
import { gameNamed } from "../state/games";
import { Panel } from "../table/Panel";
import { SeatChoice } from "../table/SeatChoice";
import { freeSeats, isAwaited, maySeatBots, nameAmong, nameAt, readyMove, waitingFor } from "../table/seats";
import type { Sitting } from "../table/sitting";
import { StartButtons } from "../table/StartButtons";
import { classes, count } from "../words";
import { Line } from "./Line";
import { Commentary, Players } from "./Players";
import { dealHeadline, Scores } from "./Scores";
import { Trains } from "./Trains";
import { TurnControls } from "./TurnControls";
import { usePick } from "./usePick";

/** A table of any Western domino game. */
export function WesternTable({ sitting, western }: { sitting: Sitting; western: WesternView }) {
  const { view, table, ended } = sitting;
  const picker = usePick(sitting);
  const result = ended?.result.western;
  const nameOf = (at: number) => (ended ? nameAmong(ended.seats, at) : nameAt(view, at));
  const owners = { own: ended?.position ?? view.position, nameOf };
  const scored = ended && result && { result, position: ended.position, nameOf };
  const net = result?.seats[owners.own - 1]?.netCents ?? "0";
  const layout = western.layout ?? result?.layout;
  const ownRow = western.seats[view.position - 1]?.row ?? [];
  const playing = view.dealt ? picker : undefined;

  return (
    <HighestHalf.Provider value={Number(table.options.set)}>
      <div class={classes("western", view.dealt && "in-deal")}>
        <div class="board cloth cloth-western">
          <Players view={view} western={western} ended={ended} />
          {!layout ? (
            <div class="idle">
              <DominoArt game={table.game} />
              <p>{gameNamed(table.game)?.summary}</p>
            </div>
          ) : layout.trains.some((train) => train.owner > 0) ? (
            <Trains key={view.round} layout={layout} owners={owners} picker={playing} />
          ) : (
            <Line layout={layout} view={view} owners={owners} picker={playing} />
          )}
          {western.note && <p class="note">{western.note}</p>}
          <p class="standing">{result?.matchWinners.length ? "Final scores" : standingOf(view, western).join(" · ")}</p>
          <Commentary view={view} />
        </div>
        <div class="side">
          <div aria-live="polite" class="outcome">
            {scored && (
              <p class={classes("headline", wonBy(scored) && "gain")}>
                {dealHeadline(scored)} {net !== "0" && <strong class={toneOf(net)}>{signedMoney(net)}</strong>}
              </p>
            )}
          </div>
          <Panel
            sitting={sitting}
            prompt={promptOf(view, western)}
            price={stakes(sitting, western) ? BigInt(table.minWagerCents) : undefined}
          >
            {view.position > 0 &&
              (view.dealt ? (
                <TurnControls sitting={sitting} hand={[...western.hand, ...ownRow]} picker={picker} />
              ) : (
                <StartControls sitting={sitting} western={western} />
              ))}
            <SeatChoice sitting={sitting} partnersOf={(at) => western.seats[at - 1]?.partners ?? []} />
          </Panel>
          {scored && (
            <section class="panel report" aria-label="Scores">
              <RoundCheck table={table} ended={ended} />
              <Scores {...scored} />
            </section>
          )}
        </div>
      </div>
    </HighestHalf.Provider>
  );
}

const wonBy = ({ result, position }: Parameters<typeof dealHeadline>[0]) =>
  (result.matchWinners.length > 0 ? result.matchWinners : result.winners).includes(position);

function promptOf(view: View, western: WesternView): string {
  if (!isAwaited(view)) return waitingFor(view);
  if (view.dealt)
    return view.choices.some(({ move }) => move?.lay ?? move?.turnUp)
      ? "Your turn"
      : view.choices.some(({ move }) => move?.endTurn)
        ? "Nothing more fits"
        : "You have no play";
  return western.deal > 1 ? `Ready for deal ${western.deal}?` : "Start a match";
}

function standingOf(
  view: View,
  { deal, deals, target, lowestWins, boneyard, potCents, noStake }: WesternView,
): string[] {
  return [
    `Deal ${deal}${deals > 0 ? ` of ${deals}` : ""}`,
    target > 0 && `Match to ${target}`,
    lowestWins && "Lowest wins",
    view.dealt && `Boneyard ${boneyard}`,
    potCents !== "0" && `Pot ${money(potCents)}`,
    noStake && "No stake",
  ].filter((part) => part !== false);
}

/** Whether the player is being asked to put up a stake. */
const stakes = ({ view, table }: Sitting, { deal, noStake }: WesternView) =>
  !!readyMove(view) && deal === 1 && table.minWagerCents !== "0" && !noStake;

/** Before a deal: get ready, and send for bots if seats are free. */
function StartControls({ sitting, western }: { sitting: Sitting; western: WesternView }) {
  const { view, table } = sitting;
  const free = freeSeats(sitting);
  const ready = readyMove(view);
  const staking = stakes(sitting, western);
  async function playBots() {
    // If the bots change what the match is for, the player is asked again.
    const seated = await sitting.seatBots();
    if (ready && seated?.turn === view.turn) await sitting.move(ready);
  }
  return (
    <>
      {free > 0 && (
        <p class="fine">
          {count(free, "seat")} to fill.{" "}
          {maySeatBots(sitting)
            ? "Play against bots now, or get ready and wait for company."
            : "The match starts when everyone is ready."}
        </p>
      )}
      {western.noStake && western.deal === 1 && (
        <p class="fine">The house does not stake bots here, so this match is for no stake.</p>
      )}
      <StartButtons sitting={sitting} stakeCents={staking ? table.minWagerCents : undefined} playBots={playBots} />
    </>
  );
}
