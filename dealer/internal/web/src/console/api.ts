// The calls that the console makes, by the routes of proto/routes.yaml. None sends the players' page's token.
import { tablePath } from "../api/dealer";
import { call, errorOf, Refusal, send, type Status, withQuery } from "../api/http";
import type { advisor, dealer, Sent } from "../api/types";
import { lines } from "../api/watch";
import { currencies } from "./currencies";
import { dismissal, staff } from "./staff";
import type { operator as pb, returns, risk, Seating, till, ways } from "./types";

async function asStaff<T>(make: (bearer: string) => Promise<T>): Promise<T> {
  try {
    return await make(staff.get()?.secret ?? "");
  } catch (error) {
    if (error instanceof Refusal && error.reason === "TOKEN_INVALID" && staff.get()) {
      dismissal.set(error.message);
      staff.set(undefined);
    }
    throw error;
  }
}

const get = <T>(path: string, query = {}) =>
  asStaff((bearer) => call<T>(withQuery(path, query), undefined, { bearer }));

/** A change that is the same when made twice, so it is sent again while the dealer is out of reach. */
const change = <T>(path: string, body: object, method?: string) =>
  asStaff((bearer) => call<T>(path, body, { bearer, method }));

/** A change with no request id, which is never sent again unasked. */
const create = <T>(path: string, body: object, method?: string) =>
  asStaff((bearer) => call<T>(path, body, { bearer, method, patience: 0 }));

/** A call that takes as long as it needs, and stops when it is no longer wanted. */
const slow = <T>(path: string, body: object | undefined, signal: AbortSignal) =>
  asStaff(async (bearer) => (await (await send(path, { body, signal, bearer })).json()) as Sent<T>);

export interface Watch {
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** A stream of progress, whose last message has the answer. */
const follow = <Response, Answer>(
  path: string,
  body: object,
  { signal, onProgress }: Watch,
  answerOf: (response: Sent<Response>) => Answer | undefined,
) =>
  asStaff(async (bearer) => {
    for await (const line of lines(await send(path, { body, signal, bearer }))) {
      const { result, error } = JSON.parse(line) as { result?: Sent<Response> & { progress: number }; error?: Status };
      if (!result) throw errorOf(error ?? {}, bearer);
      const answer = answerOf(result);
      if (answer) return answer;
      onProgress(result.progress);
    }
    throw new Error("the connection was lost before the answer came");
  });

export const getCaller = (bearer: string) => call<pb.GetCallerResponseJson>("caller", undefined, { bearer });
/** A table that anybody opens may bring a new currency. */
export async function refreshCurrencies(): Promise<void> {
  const { currencies: now } = await get<pb.GetCallerResponseJson>("caller");
  if (now.length !== currencies.get().length) currencies.set(now);
}

export const getChart = (bearer: string) => call<advisor.GetChartResponseJson>("chart", undefined, { bearer });

export const getReturns = () => get<returns.GetReturnsResponseJson>("returns");

/** "pit-2" comes before "pit-10". */
const byId = new Intl.Collator("en", { numeric: true });

export async function listSeating(copies: pb.ListSeatingRequestJson = {}): Promise<Seating[]> {
  const tables: Seating[] = [];
  let pageToken = "";
  do {
    const page = await get<pb.ListSeatingResponseJson>("seating", { ...copies, pageSize: 500, pageToken });
    tables.push(...page.tables);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return tables.toSorted((a, b) => byId.compare(a.table?.id ?? "", b.table?.id ?? ""));
}

export const getTable = (id: string) => get<dealer.GetTableResponseJson>(tablePath(id));
export const createTable = (request: pb.CreateTableRequestJson) =>
  create<pb.CreateTableResponseJson>("tables", request);
export const updateTable = (id: string, request: pb.UpdateTableRequestJson) =>
  change<pb.UpdateTableResponseJson>(tablePath(id), request, "PATCH");
export const previewTable = (request: pb.PreviewTableRequestJson, { signal }: Watch) =>
  slow<pb.PreviewTableResponseJson>("tables:preview", request, signal);
export const unseat = (id: string, request: pb.UnseatRequestJson) =>
  create<pb.UnseatResponseJson>(`${tablePath(id)}:unseat`, request);

const accountPath = (id: string) => `accounts/${encodeURIComponent(id)}`;

export const listAccounts = (request: pb.ListAccountsRequestJson) =>
  get<pb.ListAccountsResponseJson>("accounts", request);
export const getAccount = (id: string) => get<pb.GetAccountResponseJson>(accountPath(id));
export const createAccount = (request: pb.CreateAccountRequestJson) =>
  create<pb.CreateAccountResponseJson>("accounts", request);
export const updateAccount = (id: string, request: pb.UpdateAccountRequestJson) =>
  change<pb.UpdateAccountResponseJson>(accountPath(id), request, "PATCH");
export const endSession = (id: string, request: pb.EndSessionRequestJson) =>
  change<pb.EndSessionResponseJson>(`${accountPath(id)}:endSession`, request);
export const createTransfer = (id: string, request: pb.CreateTransferRequestJson) =>
  change<pb.CreateTransferResponseJson>(`${accountPath(id)}/transfers`, request);
export const listTransfers = (id: string, request: pb.ListTransfersRequestJson) =>
  get<pb.ListTransfersResponseJson>(`${accountPath(id)}/transfers`, request);
export const getTill = (request: till.GetTillRequestJson, { signal }: Watch) =>
  slow<till.GetTillResponseJson>(withQuery("till", request), undefined, signal);
export const listPostings = (id: string, request: pb.ListPostingsRequestJson) =>
  get<pb.ListPostingsResponseJson>(`${accountPath(id)}/postings`, request);

export const listTokens = (request: pb.ListTokensRequestJson) => get<pb.ListTokensResponseJson>("tokens", request);
export const createToken = (request: pb.CreateTokenRequestJson) =>
  create<pb.CreateTokenResponseJson>("tokens", request);
export const revokeToken = (id: string) =>
  change<pb.RevokeTokenResponseJson>(`tokens/${encodeURIComponent(id)}:revoke`, {});

export const listOwed = (pageToken: string, settled: boolean) =>
  get<pb.ListOwedResponseJson>("wallet/owed", { pageToken, settled });
export const retryOwed = () => change<pb.RetryOwedResponseJson>("wallet/owed:retry", {});

export const getReport = (request: pb.GetReportRequestJson, { signal }: Watch) =>
  slow<pb.GetReportResponseJson>(withQuery("report", request), undefined, signal);
export const tellRound = (id: string, round: string) =>
  get<pb.TellRoundResponseJson>(`${tablePath(id)}/rounds/${encodeURIComponent(round)}/telling`);
export const listChanges = (request: pb.ListChangesRequestJson) => get<pb.ListChangesResponseJson>("log", request);
export const getCheckpoint = () => get<dealer.GetHouseCheckpointResponseJson>("checkpoint");
export const audit = ({ signal }: Watch) => slow<pb.AuditResponseJson>("audit", { explain: true }, signal);

export const pricePayTable = (request: pb.PricePayTableRequestJson, { signal }: Watch) =>
  slow<pb.PricePayTableResponseJson>("payTables:price", request, signal);

export const pricePlayer = (request: risk.PricePlayerRequestJson, watch: Watch) =>
  follow("players:price", request, watch, (response: Sent<risk.PricePlayerResponseJson>) => response.worth);
export const simulateHouse = (request: risk.SimulateHouseRequestJson, watch: Watch) =>
  follow(
    "house:simulate",
    request,
    watch,
    (response: Sent<risk.SimulateHouseResponseJson>) => response.house && response,
  );

export const listWays = (game: string) => get<advisor.ListWaysResponseJson>("ways", { game });
export const showWay = (request: ways.ShowWayRequestJson, { signal }: Watch) =>
  slow<ways.ShowWayResponseJson>("ways:show", request, signal);
export const reviewWay = (request: ways.ReviewWayRequestJson, watch: Watch) =>
  follow("ways:review", request, watch, (response: Sent<ways.ReviewWayResponseJson>) => response.review);
export const improveWay = (request: ways.ImproveWayRequestJson, watch: Watch) =>
  follow("ways:improve", request, watch, (response: Sent<ways.ImproveWayResponseJson>) => response.improvement);
export const installWay = (name: string, request: pb.InstallWayRequestJson) =>
  create<pb.InstallWayResponseJson>(`ways/${encodeURIComponent(name)}`, request, "PUT");

export const drawDrill = (request: advisor.DrawDrillRequestJson) =>
  asStaff((bearer) => call<advisor.DrawDrillResponseJson>("drills:draw", request, { bearer, timeout: 60_000 }));
