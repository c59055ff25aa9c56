import { DrillSetup } from "../../ui/DrillSetup";
import { drawDrill } from "../api";
import { Section } from "../kit/controls";

/** A drill is taken on the players' page. Going there signs the console out, so the screen can be handed over. */
export function TestDealers({ game, way }: { game: string; way?: string }) {
  return (
    <Section title="Test the dealers">
      {way ? (
        <>
          <p class="prose">
            Every rule of <strong>{way}</strong> comes up. Starting signs you out of the console, so you can hand this
            screen to a dealer, who needs no token.
          </p>
          <DrillSetup draw={(rounds) => drawDrill({ game, way, rounds })} page="./#/drill" />
        </>
      ) : (
        <p class="prose">Dealers are tested on a shipped or installed way. Choose one under “Start from”.</p>
      )}
    </Section>
  );
}
