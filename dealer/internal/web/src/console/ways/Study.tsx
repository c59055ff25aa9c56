import { useCallback, useMemo, useState } from "preact/hooks";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { improveWay, reviewWay, type Watch } from "../api";
import { OptionFields } from "../floor/OptionFields";
import { percent } from "../format";
import { Figures, Section, Select, Tick } from "../kit/controls";
import { Grid } from "../kit/Grid";
import { JobControl, Reserved, useJob, useSettled } from "../kit/Job";
import type { Options, ways, WayImprovement, WayReview } from "../types";
import { draft, requestOf, type Draft } from "./draft";

/** The options that bear on a way's odds. */
const terms = ["commission", "gee-by-face", "wheel", "variant"];

/** What a way earns, and how it could earn more. It keeps its terms while there is no sound way to study. */
export function Study({ way }: { way?: Draft }) {
  const [typed, setTyped] = useState<Options>({});
  const [banking, setBanking] = useState(false);
  const [rules, setRules] = useState("5");
  const options = useSettled(typed);
  const question = useMemo((): ways.ReviewWayRequestJson => {
    const given = Object.entries(options).filter(([, value]) => value.trim());
    return { way: way && requestOf(way), options: Object.fromEntries(given), banking };
  }, [way, options, banking]);
  const isTiles = way?.game === "tiles";
  const review = useJob(
    useCallback((watch: Watch) => reviewWay(question, watch), [question]),
    isTiles,
  );
  const search = useJob(
    useCallback((watch: Watch) => improveWay({ ...question, rules: Number(rules) }, watch), [question, rules]),
  );
  if (!way) return null;

  const { game } = way;
  return (
    <>
      <Section title="Exact edges">
        <OptionFields
          game={game}
          options={gameNamed(game)?.options.filter(({ key }) => terms.includes(key)) ?? []}
          values={typed}
          onChange={setTyped}
        />
        <Tick label="The player banks, and takes the copies" value={banking} onChange={setBanking} />
        {!isTiles && (
          <p class="fine">
            Counting every deal of poker takes a minute or two, since the dealer keeps most of its time for play.
          </p>
        )}
        <JobControl job={review} verb="Count every deal" again="Count again" />
        <Figures
          figures={[
            ["House edge, against the same way", review.value ? percent(review.value.houseEdge) : "–"],
            ["House edge, against an expert", review.value ? percent(review.value.expertHouseEdge) : "–"],
          ]}
        />
      </Section>
      <Section title="Leakiest rules">
        <Reserved>
          {review.value ? <Leaks review={review.value} /> : <p class="fine">They come with the edges.</p>}
        </Reserved>
      </Section>
      <Section title="Improvements">
        {isTiles ? (
          <>
            <p class="fine">
              The dealer searches for a few exceptions that hold more against an expert who knows them. Each takes a few
              seconds.
            </p>
            <div class="row">
              <Select
                label="Exceptions, at most"
                value={rules}
                choices={["1", "3", "5", "10", "20"].map((n) => [n, n])}
                onChange={setRules}
              />
            </div>
            <JobControl job={search} verb="Propose improvements" again="Propose again" />
            {(search.busy || search.value) && (
              <Reserved>{search.value && <Proposals improvement={search.value} game={game} />}</Reserved>
            )}
          </>
        ) : (
          <p class="fine">Rules are proposed for tiles only. For poker, the leakiest rules are the ones to look at.</p>
        )}
      </Section>
    </>
  );
}

function Leaks({ review: { leaks, yardstick } }: { review: WayReview }) {
  return (
    <>
      <p class="fine">{yardstick}</p>
      <Grid
        label="Leaks"
        rows={leaks.filter((leak) => leak.cost > 0)}
        none="No rule is found to leak."
        columns={[
          {
            title: "Rule",
            cell: ({ number, rule, words }) => (
              <span>
                {number}. {rule} {words !== rule && <small class="fine">{words}</small>}
              </span>
            ),
          },
          { title: "Holdings set otherwise", figure: true, cell: (leak) => percent(leak.frequency, 2) },
          { title: "Cost", figure: true, cell: (leak) => percent(leak.cost, 4) },
        ]}
      />
    </>
  );
}

function Proposals({
  improvement: { houseEdgeBefore, proposals, text },
  game,
}: {
  improvement: WayImprovement;
  game: string;
}) {
  function adopt() {
    draft.set({ game, text });
    scrollTo(0, 0);
  }
  return (
    <>
      {proposals.length > 0 && (
        <Button class="button primary" onPress={adopt}>
          Add them to the text
        </Button>
      )}
      <Grid
        label="Proposals"
        rows={proposals}
        none={`No rule was found that improves on ${percent(houseEdgeBefore)}.`}
        columns={[
          { title: "Exception", cell: (proposal) => proposal.words },
          { title: "Holdings", figure: true, cell: (proposal) => percent(proposal.frequency, 2) },
          { title: "Worth", figure: true, cell: (proposal) => percent(proposal.worth) },
          { title: "Edge after", figure: true, cell: (proposal) => percent(proposal.houseEdge) },
        ]}
      />
    </>
  );
}
