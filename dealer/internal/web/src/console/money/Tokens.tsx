import { useCallback, useState } from "preact/hooks";
import type { Account } from "../../api/types";
import { Button } from "../../ui/Button";
import { Field } from "../../ui/Field";
import { createToken, listTokens, revokeToken } from "../api";
import { lastWord, when } from "../format";
import { ask } from "../kit/Asking";
import { Heading, Section, Select } from "../kit/controls";
import { Paged, type Column } from "../kit/Grid";
import { AccountLink, nameOf } from "../kit/links";
import { refine } from "../route";
import { may, staff } from "../staff";
import type { Role, Token } from "../types";

const powers: [Role, string][] = [
  ["ROLE_CASHIER", "open accounts, pay in and out, and issue players' tokens"],
  ["ROLE_AUDITOR", "read every finished round and the whole ledger, and change nothing"],
  ["ROLE_SITE", "launch any player, end their session and read the events, from your site's server"],
  ["ROLE_OPERATOR", "do everything that you can, such as adjust balances and revoke your token"],
];

const lives: [hours: string, words: string][] = [
  ["12", "12 hours"],
  ["24", "A day"],
  ["720", "30 days"],
  ["", "Until revoked"],
];

const isOwn = (token: Token) => token.id === staff.get()?.token.id;
const hasExpired = ({ expireTime }: Token) => Date.parse(expireTime) < Date.now();

async function askToRevoke(token: Token): Promise<void> {
  const whose = token.accountId
    ? await nameOf(token.accountId)
    : token.label || `this ${lastWord(token.role).toLowerCase()}`;
  ask({
    title: `Revoke the token of ${whose}?`,
    words: [
      `Token ${token.id} stops working at once, and for good.`,
      token.accountId && "If it is their last, they lose their seats. Their money stays in the account.",
      isOwn(token) && "It is the one that you are using, so you will be signed out.",
      isOwn(token) &&
        "If no operator has another, delete operator.token from the dealer's data folder and restart it, to get a new one there.",
    ],
    verb: "Revoke it",
    act: () => revokeToken(token.id).then(() => "The token is revoked."),
  });
}

function stateOf(token: Token) {
  if (token.revoked || hasExpired(token)) return <span class="badge">{token.revoked ? "Revoked" : "Expired"}</span>;
  return (
    <Button class="button small" label={`Revoke ${token.label || token.id}`} onPress={() => void askToRevoke(token)}>
      Revoke
    </Button>
  );
}

const columns: Column<Token>[] = [
  {
    title: "For",
    cell: (token) =>
      token.accountId ? <AccountLink id={token.accountId} /> : lastWord(token.role) + (isOwn(token) ? " (you)" : ""),
  },
  { title: "Label", cell: (token) => token.label },
  { title: "Id", cell: (token) => token.id },
  { title: "Issued", cell: (token) => when(token.createTime) },
  { title: "Expires", cell: (token) => (token.expireTime ? when(token.expireTime) : "Never") },
  { title: "", figure: true, cell: stateOf },
];

export function TokenList({ accountId, ofStaff }: { accountId?: string; ofStaff?: boolean }) {
  const load = useCallback(
    async (pageToken: string): Promise<[Token[], string]> => {
      const page = await listTokens({ accountId, staff: ofStaff, latestFirst: true, pageToken });
      return [page.tokens, page.nextPageToken];
    },
    [accountId, ofStaff],
  );
  return (
    <Paged label="Tokens" load={load} columns={columns.slice(accountId ? 1 : 0)} none="No token has been issued." />
  );
}

/** Issues a player's token or, with no account, one for staff. */
export function IssueToken({ account }: { account?: Account }) {
  const [role, setRole] = useState<Role>(account ? "ROLE_PLAYER" : "ROLE_CASHIER");
  const [label, setLabel] = useState("");
  const [hours, setHours] = useState(account ? "24" : "720");
  const power = account ? `play with the money of ${account.name}` : powers.find(([one]) => one === role)?.[1];

  const isReady = !!account || !!label.trim();

  function issue() {
    if (!isReady) return;
    const expireTime = hours ? new Date(Date.now() + Number(hours) * 3_600_000).toISOString() : undefined;
    ask({
      title: `Issue a token for ${account?.name ?? label.trim()}?`,
      words: [
        `Whoever has it can ${power ?? ""}.`,
        `It works until ${expireTime ? when(expireTime) : "it is revoked"}.`,
      ],
      verb: "Issue it",
      ifLost: "If the list has a new token, nobody has its secret: revoke it, and issue another.",
      async act() {
        const { secret } = await createToken({ role, accountId: account?.id, label: label.trim(), expireTime });
        setLabel("");
        return (
          <p>
            Copy the token now. It is never shown again. <code class="token">{secret}</code>
          </p>
        );
      },
    });
  }

  return (
    <div class="row">
      {!account && (
        <Select
          label="Role"
          value={role}
          choices={powers.map(([one]) => [one, lastWord(one)])}
          onChange={(one) => setRole(one as Role)}
        />
      )}
      <Field label={account ? "Label, if any" : "Who it is for"} value={label} onChange={setLabel} onEnter={issue} />
      <Select label="Lasts" value={hours} choices={lives} onChange={setHours} />
      <Button disabled={!isReady} onPress={issue}>
        Issue a token
      </Button>
    </div>
  );
}

export function TokensPage({ query }: { query: URLSearchParams }) {
  const ofStaff = may("operate") && query.get("of") !== "all";
  return (
    <>
      <Heading title="Tokens" />
      {may("operate") && (
        <Section title="A token for staff">
          <IssueToken />
          <p class="fine">The ledger and the journal name whoever a token is for as the author of what it does.</p>
        </Section>
      )}
      <section class="panel">
        {may("operate") && (
          <div class="row">
            <Select
              label="Show"
              value={ofStaff ? "staff" : "all"}
              choices={[
                ["staff", "Staff's"],
                ["all", "Staff's and players'"],
              ]}
              onChange={(of) => refine({ of })}
            />
          </div>
        )}
        <TokenList ofStaff={ofStaff} />
        <p class="fine">A player's token is issued from their account.</p>
      </section>
    </>
  );
}
