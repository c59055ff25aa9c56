import type { TienGowView, View } from "../api/types";
import { RoundCheck } from "../fair/Proof";
import { t } from "../language/say";
import { money, signedMoney, toneOf } from "../money";
import { gameNamed } from "../state/games";
import { nameAmong, nameAt, withNames } from "../table/names";
import { Panel } from "../table/Panel";
import { SeatChoice } from "../table/SeatChoice";
import { freeSeats, isAwaited, readyMove, waitingFor } from "../table/seats";
import type { Sitting } from "../table/sitting";
import { StartButtons } from "../table/StartButtons";
import { capitalized, paragraph } from "../words";
import { Guide } from "./Guide";
import { Hand } from "./Hand";
import { Seats } from "./Seats";
import { headlineOf, Settlement, Tricks } from "./Settlement";

export function TienGowTable({ sitting, game }: { sitting: Sitting; game: TienGowView }) {
  const { view, table, ended } = sitting;
  const result = ended?.result.tienGow;
  const settled = ended &&
    result && { result, position: ended.position, nameOf: (at: number) => nameAmong(ended.seats, at) };
  const net = settled && result.unitCents !== "0" ? result.seats[settled.position - 1]?.netCents : undefined;
  const who = (at: number) => (at === view.position ? t("you") : nameAt(view, at));
  const taken = game.tricks.filter((trick) => trick.plays.length === game.seats.length);

  return (
    <div class="tien-gow">
      <div class="tg-board cloth cloth-tien-gow">
        <Seats view={view} ended={ended} game={game} lying={result ?? game} />
        <p class="tg-call" aria-live="polite">
          {view.dealt
            ? callOf(game, who)
            : settled
              ? withNames(result.words[1] ?? "", settled.position, settled.nameOf)
              : gameNamed(table.game)?.summary}
        </p>
        <div class="tg-foot">
          <span>{termsOf(view, game)}</span>
          <Guide chart={game.chart} rules={table.rules} />
        </div>
      </div>
      <div class="side">
        <div aria-live="polite" class="outcome">
          {settled && (
            <p class={`headline ${toneOf(net ?? 0n)}`}>
              {headlineOf(settled)} {net !== undefined && <strong>{signedMoney(net)}</strong>}
            </p>
          )}
        </div>
        <Panel
          sitting={sitting}
          prompt={promptOf(view, game)}
          price={view.choices.some((choice) => choice.move?.ready) ? BigInt(game.escrowCents) : undefined}
        >
          {view.position > 0 &&
            (view.dealt ? (
              <Hand key={`${view.round} ${view.turn}`} sitting={sitting} game={game} />
            ) : (
              <Start sitting={sitting} game={game} />
            ))}
          <SeatChoice sitting={sitting} />
        </Panel>
        {taken.length > 0 && (
          <section class="panel" aria-label={t("Tricks so far")}>
            <Tricks tricks={taken} who={who} />
          </section>
        )}
        {settled && (
          <section class="panel report" aria-label={t("Settlement")}>
            <RoundCheck table={table} ended={ended} />
            <Settlement {...settled} />
          </section>
        )}
      </div>
    </div>
  );
}

function promptOf(view: View, { seats, tricks }: TienGowView): string {
  if (!isAwaited(view)) return waitingFor(view);
  if (!view.dealt) return t("Play a deal?");
  return tricks.every((trick) => trick.plays.length === seats.length) ? t("Your lead") : t("Your turn");
}

/** How the latest trick stands, and on the viewer's turn what they have to do. */
function callOf({ tricks, seats, banker, note }: TienGowView, who: (position: number) => string): string {
  const trick = tricks.at(-1);
  const best = trick?.plays.find((play) => play.position === trick.best);
  if (!trick || !best) return note || t("The bank, and so the first lead, is with {name}.", { name: who(banker) });
  const play = { name: capitalized(who(best.position)), play: best.name, n: best.tiles.length };
  if (trick.plays.length < seats.length) return note || t("{name}: {play}, the best so far.", play);
  return paragraph(t("{name} took {n, plural, one {# stack} other {# stacks}} with {play}.", play), note);
}

function termsOf(view: View, { unitCents, escrowCents, banker }: TienGowView): string {
  if (!view.dealt && banker === 0) return t("The banker is drawn by lot");
  return unitCents === "0" ? t("No stake") : t("Most you can lose: {amount}", { amount: money(escrowCents) });
}

/** Before a deal: its terms, getting ready, and bots if seats are free. */
function Start({ sitting, game }: { sitting: Sitting; game: TienGowView }) {
  const { view } = sitting;
  const free = freeSeats(sitting);
  const staked = game.unitCents !== "0";
  async function playBots() {
    const seated = await sitting.seatBots();
    // If the bots change the terms, the player is asked again, unless that leaves nothing to lose.
    const again = readyMove(seated);
    if (seated && again && (seated.turn === view.turn || seated.tienGow?.noStake)) await sitting.move(again, seated);
  }
  return (
    <>
      <p class="fine tg-terms">
        {paragraph(
          staked
            ? t(
                "A unit is {unit}. You put up {stake}, the most that you can lose in this deal, and get back what you do not lose.",
                { unit: money(game.unitCents), stake: money(game.escrowCents) },
              )
            : game.noStake
              ? t("The house does not stake bots here, so this deal is for no stake.")
              : t("There is no stake."),
          free > 0 && t("{n, plural, one {# seat} other {# seats}} to fill.", { n: free }),
        )}
      </p>
      <StartButtons sitting={sitting} stakeCents={staked ? game.escrowCents : undefined} playBots={playBots} />
    </>
  );
}
