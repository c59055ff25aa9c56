// DealerService, by the routes of proto/routes.yaml.
import { call, randomId, withQuery, type CallOptions } from "./http";
import type { dealer as pb, session, statement, Table, View } from "./types";

export const tablePath = (id: string) => `tables/${encodeURIComponent(id)}`;

export const getInfo = () => call<pb.GetInfoResponseJson>("info", undefined, { bearer: "" });
export const listGames = (language?: string) =>
  call<pb.ListGamesResponseJson>("games", undefined, { bearer: "", language });
export const getBalance = () => call<pb.GetBalanceResponseJson>("balance");
/** The same without asking a site's wallet, which may be slow or down. A balance that is kept there is left unknown. */
export const getStanding = (bearer?: string) =>
  call<pb.GetBalanceResponseJson>("balance?skipWallet=true", undefined, { bearer });
export const getSession = (cursor?: string) => call<session.GetSessionResponseJson>(withQuery("session", { cursor }));
export const getTable = (id: string) => call<pb.GetTableResponseJson>(tablePath(id));
export const getHint = (id: string) => call<pb.GetHintResponseJson>(`${tablePath(id)}/hint`);

/** This call has no request id, so it is never repeated. */
export const createGuest = (name: string) => call<pb.CreateGuestResponseJson>("guests", { name }, { patience: 0 });

export const refillGuest = () => call<pb.RefillGuestResponseJson>("guests:refill", { requestId: randomId() });

/** A code is good once, so this is never repeated either. */
export const redeemLaunch = (code: string) =>
  call<pb.RedeemLaunchResponseJson>("launches:redeem", { code }, { patience: 0, bearer: "" });

export const exit = (request: pb.ExitRequestJson, options: CallOptions) =>
  call<pb.ExitResponseJson>("exit", request, options);

export const getReceipt = (id: string, round: string) =>
  call<pb.GetReceiptResponseJson>(`${tablePath(id)}/rounds/${round}/receipt`);

export const getRound = (id: string, round: string) =>
  call<pb.GetRoundResponseJson>(`${tablePath(id)}/rounds/${encodeURIComponent(round)}`);

export const getStatement = (request: statement.GetStatementRequestJson) =>
  call<statement.GetStatementResponseJson>(withQuery("statement", request));

export async function listTables(): Promise<Table[]> {
  const tables: Table[] = [];
  let next = "";
  do {
    const page = await call<pb.ListTablesResponseJson>(`tables?pageSize=500&pageToken=${encodeURIComponent(next)}`);
    tables.push(...page.tables);
    next = page.nextPageToken;
  } while (next);
  return tables;
}

/** A call that changes a table. It waits out a restart of the dealer, and gives the view after it. */
async function command(id: string, verb: string, request: object): Promise<View | undefined> {
  const body = { ...request, requestId: randomId() };
  return (await call<pb.ActResponseJson>(`${tablePath(id)}:${verb}`, body, { patience: 60_000 })).view;
}

export const join = (id: string) => command(id, "join", {});
export const sit = (id: string, position: number) => command(id, "sit", { position } satisfies pb.SitRequestJson);
export const seatBots = (id: string) => command(id, "seatBots", {});
export const leave = (id: string, playOut: boolean) => command(id, "leave", { playOut } satisfies pb.LeaveRequestJson);
export const act = (id: string, request: pb.ActRequestJson) => command(id, "act", request);
