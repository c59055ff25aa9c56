# The JSON routes. They are kept here so that the protos import nothing but well-known types.
type: google.api.Service
config_version: 3
http:
  rules:
    - {selector: paigow.v1.DealerService.GetInfo, get: "/v1/info"}
    - {selector: paigow.v1.DealerService.CreateGuest, post: "/v1/guests", body: "*"}
    - {selector: paigow.v1.DealerService.ListGames, get: "/v1/games"}
    - {selector: paigow.v1.DealerService.ListTables, get: "/v1/tables"}
    - {selector: paigow.v1.DealerService.GetTable, get: "/v1/tables/{table_id}"}
    - {selector: paigow.v1.DealerService.GetCheckpoint, get: "/v1/tables/{table_id}/checkpoint"}
    - {selector: paigow.v1.DealerService.GetBalance, get: "/v1/balance"}
    - {selector: paigow.v1.DealerService.Sit, post: "/v1/tables/{table_id}:sit", body: "*"}
    - {selector: paigow.v1.DealerService.SeatBots, post: "/v1/tables/{table_id}:seatBots", body: "*"}
    - {selector: paigow.v1.DealerService.Leave, post: "/v1/tables/{table_id}:leave", body: "*"}
    - {selector: paigow.v1.DealerService.Bet, post: "/v1/tables/{table_id}:bet", body: "*"}
    - {selector: paigow.v1.DealerService.Act, post: "/v1/tables/{table_id}:act", body: "*"}
    - {selector: paigow.v1.DealerService.GetView, get: "/v1/tables/{table_id}/view"}
    - {selector: paigow.v1.DealerService.GetHint, get: "/v1/tables/{table_id}/hint"}
    - {selector: paigow.v1.DealerService.Watch, get: "/v1/tables/{table_id}/watch"}
    - {selector: paigow.v1.DealerService.ListRounds, get: "/v1/rounds"}
    - {selector: paigow.v1.DealerService.GetReceipt, get: "/v1/tables/{table_id}/rounds/{round}/receipt"}
    - {selector: paigow.v1.AdvisorService.ListWays, get: "/v1/ways"}
    - {selector: paigow.v1.AdvisorService.GetChart, get: "/v1/chart"}
    - {selector: paigow.v1.AdvisorService.RankHand, post: "/v1/hands:rank", body: "*"}
    - {selector: paigow.v1.AdvisorService.CompareHands, post: "/v1/hands:compare", body: "*"}
    - {selector: paigow.v1.AdvisorService.DealHolding, post: "/v1/holdings:deal", body: "*"}
    - {selector: paigow.v1.AdvisorService.SetHolding, post: "/v1/holdings:set", body: "*"}
    - {selector: paigow.v1.AdvisorService.ValueSettings, post: "/v1/holdings:value", body: "*"}
    - {selector: paigow.v1.AdvisorService.GetOdds, post: "/v1/ways:odds", body: "*"}
    - {selector: paigow.v1.AdvisorService.DiffWays, post: "/v1/ways:diff", body: "*"}
    - {selector: paigow.v1.OperatorService.CreateTable, post: "/v1/tables", body: "*"}
    - {selector: paigow.v1.OperatorService.UpdateTable, patch: "/v1/tables/{table_id}", body: "*"}
    - {selector: paigow.v1.OperatorService.Unseat, post: "/v1/tables/{table_id}:unseat", body: "*"}
    - {selector: paigow.v1.OperatorService.InstallWay, put: "/v1/ways/{name}", body: "*"}
    - {selector: paigow.v1.OperatorService.CreateAccount, post: "/v1/accounts", body: "*"}
    - {selector: paigow.v1.OperatorService.GetAccount, get: "/v1/accounts/{account_id}"}
    - {selector: paigow.v1.OperatorService.ListAccounts, get: "/v1/accounts"}
    - {selector: paigow.v1.OperatorService.UpdateAccount, patch: "/v1/accounts/{account_id}", body: "*"}
    - {selector: paigow.v1.OperatorService.CreateToken, post: "/v1/tokens", body: "*"}
    - {selector: paigow.v1.OperatorService.ListTokens, get: "/v1/tokens"}
    - {selector: paigow.v1.OperatorService.RevokeToken, post: "/v1/tokens/{token_id}:revoke", body: "*"}
    - {selector: paigow.v1.OperatorService.CreateTransfer, post: "/v1/accounts/{account_id}/transfers", body: "*"}
    - {selector: paigow.v1.OperatorService.ListTransfers, get: "/v1/accounts/{account_id}/transfers"}
    - {selector: paigow.v1.OperatorService.ListPostings, get: "/v1/accounts/{account_id}/postings"}
    - {selector: paigow.v1.OperatorService.Export, get: "/v1/export"}
    - {selector: paigow.v1.OperatorService.ReadRecords, get: "/v1/records"}
    - {selector: paigow.v1.OperatorService.Audit, post: "/v1/audit", body: "*"}
