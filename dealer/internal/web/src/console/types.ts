// The messages that the console reads, beside those of api/types.ts.
import type { Sent } from "../api/types";
import type * as game from "../gen/paigow/v1/game_pb";
import type * as houseLog from "../gen/paigow/v1/house_log_pb";
import type * as ledger from "../gen/paigow/v1/ledger_pb";
import type * as operator from "../gen/paigow/v1/operator_pb";
import type * as returns from "../gen/paigow/v1/returns_pb";
import type * as risk from "../gen/paigow/v1/risk_pb";
import type * as table from "../gen/paigow/v1/table_pb";
import type * as telling from "../gen/paigow/v1/telling_pb";
import type * as till from "../gen/paigow/v1/till_pb";
import type * as ways from "../gen/paigow/v1/ways_pb";

export type { operator, returns, risk, till, ways };
export type Options = Record<string, string>;
export type GameOption = Sent<game.GameOptionJson>;

export type Change = Sent<houseLog.ChangeJson>;

export type Debit = Sent<ledger.DebitJson>;
export type Posting = Sent<ledger.PostingJson>;
export type Transfer = Sent<ledger.TransferJson>;

export type Audit = Sent<operator.AuditResponseJson>;
/** An edge that was not counted is left out. */
export type BetEdge = Omit<Sent<operator.BetEdgeJson>, "houseEdge"> & { houseEdge?: number };
export type Currency = Sent<operator.CurrencyJson>;
export type Report = Sent<operator.GetReportResponseJson>;
export type ReportLine = Sent<operator.ReportLineJson>;
export type Role = operator.RoleJson;
export type Seating = Sent<operator.SeatingJson>;
export type Token = Sent<operator.TokenJson>;

export type BetReturn = Sent<returns.BetReturnJson>;
export type TableReturn = Sent<returns.TableReturnJson>;

export type HouseRisk = Sent<risk.HouseRiskJson>;

export type TermChange = Sent<table.TermChangeJson>;

export type Till = Sent<till.TillJson>;
export type TillLine = Sent<till.TillLineJson>;

export type Pieces = Sent<telling.PiecesJson>;
export type Telling = Sent<telling.TellingJson>;

export type WayDraft = ways.WayDraftJson;
export type WayFault = Sent<ways.WayFaultJson>;
export type WayImprovement = Sent<ways.WayImprovementJson>;
export type WayReview = Sent<ways.WayReviewJson>;
