import { t } from "../language/say";
import { shortMoney } from "../money";
import { Button } from "../ui/Button";
import { ChoiceButton } from "./Panel";
import { maySeatBots, readyMove } from "./seats";
import type { Sitting } from "./sitting";

interface Props {
  sitting: Sitting;
  /** What the player is being asked to put up, if anything. */
  stakeCents?: string;
  playBots: () => Promise<void>;
}

/** Before a deal between players: getting ready or withdrawing, and bots if seats are free. */
export function StartButtons({ sitting, stakeCents, playBots }: Props) {
  const { view, action } = sitting;
  const bots = maySeatBots(sitting);
  const ready = !!readyMove(view);
  return (
    <div class="buttons">
      {bots && (
        <Button
          class="button primary"
          landing={!stakeCents}
          disabled={action.busy}
          onPress={() => action.run(playBots)}
        >
          {stakeCents ? t("Play against bots for {stake}", { stake: shortMoney(stakeCents) }) : t("Play against bots")}
        </Button>
      )}
      {view.choices.map((choice) => (
        <ChoiceButton
          key={choice.label}
          sitting={sitting}
          choice={choice}
          primary={!bots && ready}
          landing={ready && !stakeCents}
        />
      ))}
    </div>
  );
}
