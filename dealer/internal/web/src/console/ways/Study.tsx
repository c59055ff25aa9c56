import { useCallback, useState } from "preact/hooks";
import { requireMoney } from "../../money";
import { gameNamed } from "../../state/games";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { improveWay, reviewWay, type Watch } from "../api";
import { OptionFields, withPlainAmounts } from "../floor/OptionFields";
import { percent } from "../format";
import { Figures, Section, Select, Tick } from "../kit/controls";
import { Grid } from "../kit/Grid";
import { JobControl, Reserved, useJob, useDebounced } from "../kit/Job";
import type { Options, ways, WayImprovement, WayReview } from "../types";
import { draft, requestOf, type Draft } from "./draft";

/** The options that bear on a way's odds. */
const terms = [
  "preset",
  "commission",
  "commission-step",
  "commission-rounding",
  "fee",
  "gee-by-face",
  "wheel",
  "variant",
];

interface Props {
  way?: Draft;
  /** What the dealer says it can do with the way. */
  can?: { reviewIsSlow: boolean; canImprove: boolean };
}

/** What a way earns, and how it could earn more. It keeps its terms while there is no sound way to study. */
export function Study({ way, can }: Props) {
  const [typed, setTyped] = useState<Options>({});
  const [typedWager, setWager] = useState("");
  const [banking, setBanking] = useState(false);
  const [rules, setRules] = useState("5");
  const options = useDebounced(typed);
  const wager = useDebounced(typedWager);
  const question = useCallback((): ways.ReviewWayRequestJson => {
    const given = Object.entries(withPlainAmounts(way?.game ?? "", options)).filter(([, value]) => value);
    const wagerCents = wager.trim() ? requireMoney("the wager", wager) : undefined;
    return { way: way && requestOf(way), options: Object.fromEntries(given), banking, wagerCents };
  }, [way, options, banking, wager]);
  const review = useJob(
    useCallback(async (watch: Watch) => reviewWay(question(), watch), [question]),
    !!way && !can?.reviewIsSlow,
  );
  const search = useJob(
    useCallback(async (watch: Watch) => improveWay({ ...question(), rules: Number(rules) }, watch), [question, rules]),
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
        <div class="row">
          <Field label="Wager" value={typedWager} onChange={setWager} placeholder="25, where it matters" amount />
        </div>
        <Tick label="The player banks, and takes the copies" value={banking} onChange={setBanking} />
        {can?.reviewIsSlow && (
          <p class="fine">
            Counting every deal takes a minute or two, since the dealer keeps most of its time for play.
          </p>
        )}
        <JobControl job={review} verb="Count every deal" again="Count again" />
        <Edges review={review.value} />
      </Section>
      <Section title="Leakiest rules">
        <Reserved>
          {review.value ? <Leaks review={review.value} /> : <p class="fine">They come with the edges.</p>}
        </Reserved>
      </Section>
      <Section title="Improvements">
        {can?.canImprove ? (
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
          <p class="fine">
            Rules are proposed for tiles only. For this way, the leakiest rules are the ones to look at.
          </p>
        )}
      </Section>
    </>
  );
}

/** For a way that extends another they are what changes, since its players will not take up the new way with the house. */
function Edges({ review }: { review?: WayReview }) {
  const edge = (now?: number, was?: number) =>
    now === undefined ? "–" : was === undefined ? percent(now) : `${percent(now)}, was ${percent(was)}`;
  const { extends: oldWay, againstOldPlayers: old, againstExpert: expert } = review?.change ?? {};
  let player = review?.player === "optimal" ? "a player who sees the dealer's hands" : "the same way";
  if (old) player = `players of ${oldWay}`;
  return (
    <>
      <Figures
        figures={[
          [`House edge, against ${player}`, edge(old?.after ?? review?.houseEdge, old?.before)],
          ["House edge, against an expert", edge(review?.expertHouseEdge, expert?.before)],
        ]}
      />
      <p class="fine">{review ? `With ${review.terms}.` : "\u00a0"}</p>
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
