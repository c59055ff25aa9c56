import type { BankedView, View } from "../api/types";
import { RoundCheck } from "../fair/Proof";
import { Hands, Pieces } from "../pieces/Piece";
import { ChoiceButton, Panel } from "../table/Panel";
import { isAwaited, nameAt, waitingFor } from "../table/seats";
import type { Sitting } from "../table/useTable";
import { capitalized } from "../words";
import { BankControls } from "./BankControls";
import { BetControls } from "./BetControls";
import { Felt } from "./Felt";
import { SetControls } from "./SetControls";
import { Headline, Showdown } from "./Showdown";

/** A table of Pai Gow or Pai Gow Poker. */
export function BankedTable({ sitting, banked }: { sitting: Sitting; banked: BankedView }) {
  const { view, table, ended } = sitting;
  // The showdown stays on the felt until the player has money in the next round.
  const staked =
    banked.bank?.position === view.position ||
    banked.spots.some((spot) => spot.position === view.position && !spot.satOut);
  const result = view.position > 0 && staked ? undefined : ended?.result.banked;
  return (
    <div class={`banked game-${table.game}`}>
      <Felt sitting={sitting} banked={banked} result={result} />
      <div class="side">
        <div aria-live="polite" class="outcome">
          {ended && result && <Headline result={result} position={ended.position} />}
        </div>
        <Panel sitting={sitting} prompt={promptOf(view, banked)}>
          <Controls key={`${view.round} ${view.position}`} sitting={sitting} banked={banked} />
        </Panel>
        {ended && result && (
          <section class="panel report" aria-label="Showdown">
            <RoundCheck table={table.id} game={table.game} result={ended.result} />
            <Showdown result={result} position={ended.position} nameOf={(at) => nameAt(ended.before ?? view, at)} />
          </section>
        )}
      </div>
    </div>
  );
}

function promptOf(view: View, banked: BankedView): string {
  if (isAwaited(view)) return banked.offer ? "Will you bank?" : view.dealt ? "Set your hands" : "Place your bet";
  if (banked.offer) return `${capitalized(nameAt(view, banked.offer.position))} may take the bank`;
  return waitingFor(view);
}

/** Whatever the view's choices call for. */
function Controls({ sitting, banked }: { sitting: Sitting; banked: BankedView }) {
  const { choices } = sitting.view;
  if (banked.offer && choices.length > 0) return <BankControls sitting={sitting} offer={banked.offer} />;
  if (choices.some((choice) => choice.move?.bet)) return <BetControls sitting={sitting} banked={banked} />;
  if (choices.some((choice) => choice.setting)) return <SetControls sitting={sitting} holding={banked.holding} />;
  return (
    <>
      {banked.holding.length > 0 && (
        <div class="held">
          {banked.setting ? <Hands setting={banked.setting} /> : <Pieces pieces={banked.holding} />}
          <p class="fine">{banked.setting ? "Your hands are set." : "The banker sets last."}</p>
        </div>
      )}
      {isAwaited(sitting.view) && <p class="fine">The bank cannot cover another bet.</p>}
      {choices.map((choice) => (
        <ChoiceButton key={choice.label} sitting={sitting} choice={choice} />
      ))}
    </>
  );
}
