import { useCallback } from "preact/hooks";
import type { Part, Result, Table } from "../api/types";
import { rich, t } from "../language/say";
import { useLoad } from "../state/async";
import { useFamilyOf } from "../table/family";
import type { Ended } from "../table/sitting";
import { Icon } from "../ui/Icon";
import { checkRound, type Check } from "./check";
import { seenIn } from "./seen";

const verdicts = () =>
  ({
    verified: { icon: "yes", label: t("Shuffle verified") },
    consistent: { icon: "level", label: t("Shuffle adds up") },
    failed: { icon: "no", label: t("Shuffle check failed") },
    unavailable: { icon: "level", label: t("Shuffle not checked") },
  }) as const;

/** Checks a round. `result` must stay the same object between renders. */
export function useCheck(table: string, game: string, result: Result, part?: Part): Check | undefined {
  const familyOf = useFamilyOf();
  const [position, withdrawn] = [part?.position, part?.withdrawnSeeds.join(" ")];
  const { value, error } = useLoad(
    useCallback(() => {
      // A note of a bet that was returned says nothing of a round that went on without the player.
      const seen = position === 0 ? undefined : seenIn(table, result.round);
      return checkRound(familyOf, table, game, result, seen, withdrawn?.split(" "));
    }, [familyOf, table, game, result, position, withdrawn]),
  );
  return error
    ? { verdict: "failed", steps: [{ claim: t("The round can be read ({error})", { error }), holds: false }] }
    : value;
}

export function Verdict({ check }: { check?: Check }) {
  if (!check) return <span class="verdict">{t("Checking…")}</span>;
  const { icon, label } = verdicts()[check.verdict];
  return (
    <span class={`verdict ${check.verdict}`}>
      <Icon name={icon} /> {label}
    </span>
  );
}

/** The steps of a check, with the seeds for anyone who would redo it. */
export function Proof({ check, result }: { check?: Check; result: Result }) {
  return (
    <div class="proof">
      {check?.verdict === "unavailable" && (
        <p>
          {rich(
            "Browsers offer WebCrypto only over HTTPS or on localhost, so this page cannot check the shuffle. " +
              "Download the receipt from your history and run {command}.",
            { command: <code>paigow verify</code> },
          )}
        </p>
      )}
      <ul>
        {check?.steps.map(({ claim, holds }) => (
          <li key={claim} class={holds === undefined ? "level" : holds ? "gain" : "loss"}>
            <Icon name={holds === undefined ? "level" : holds ? "yes" : "no"} />
            <span>
              {holds === false
                ? rich("<b>Not so: </b>{claim}", { claim, b: (words) => <strong>{words}</strong> })
                : claim}
            </span>
          </li>
        ))}
      </ul>
      <dl>
        <dt>{t("Commitment")}</dt>
        <dd>{result.commitment}</dd>
        <dt>{t("Dealer’s seed")}</dt>
        <dd>{result.serverSeed}</dd>
        <dt>{t("Players’ seeds")}</dt>
        <dd>{result.clientSeeds.join(" ")}</dd>
      </dl>
    </div>
  );
}

/** A verdict that opens into its proof. */
export function RoundCheck({ table, ended: { result, part } }: { table: Table; ended: Ended }) {
  const check = useCheck(table.id, table.game, result, part);
  return (
    <details class="round-check" open={check?.verdict === "failed"}>
      <summary>
        <Verdict check={check} />
      </summary>
      <Proof check={check} result={result} />
    </details>
  );
}
