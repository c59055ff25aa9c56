import { call } from "../../api/http";
import type { OpenRoundLinkResponseJson } from "../../gen/paigow/v1/round_link_pb";
import { useLoad } from "../../state/async";
import { faces } from "../../state/faces";
import { Notice } from "../../ui/Notice";
import { when, zone } from "../format";
import { Heading } from "../kit/controls";
import { Told } from "../records/Told";

async function openLink() {
  // The empty bearer keeps a token that this browser holds out of the call.
  const opened = await call<OpenRoundLinkResponseJson>(
    "roundLinks:open",
    { code: location.hash.slice(1) },
    { bearer: "" },
  );
  faces.set(opened.tiles);
  return opened;
}

export function LinkedRound() {
  const { value: opened, error } = useLoad(openLink);
  if (!opened?.telling) {
    return (
      <main class="page door">
        <Heading title={error ? "This round cannot be shown" : "A player's round"} />
        {error ? <Notice error={error} /> : <p role="status">One moment…</p>}
      </main>
    );
  }
  const { telling, externalId, expireTime } = opened;
  return (
    <main class="page">
      <Heading title={`Round ${telling.round} at ${telling.tableId}`} />
      <p class="prose">
        This is the round of player <bdi>{externalId}</bdi>, and names nobody else. Amounts are in{" "}
        {telling.currency || "play money"}.
      </p>
      <Told telling={telling}>
        <p class="fine">
          This link works until {when(expireTime)} ({zone}), so print the page to keep it.
        </p>
      </Told>
    </main>
  );
}
