// AdvisorService, by the routes of proto/routes.yaml.
import { call } from "./http";
import type { advisor as pb } from "./types";

export const listWays = (game: string) => call<pb.ListWaysResponseJson>(`ways?game=${game}`);
export const getChart = (game: string, language?: string) =>
  call<pb.GetChartResponseJson>(`chart?game=${game}`, undefined, { language });
export const dealHolding = (game: string) => call<pb.DealHoldingResponseJson>("holdings:deal", { game });
export const rankHand = (request: pb.RankHandRequestJson) => call<pb.RankHandResponseJson>("hands:rank", request);

export const valueSettings = (request: pb.ValueSettingsRequestJson) =>
  call<pb.ValueSettingsResponseJson>("holdings:value", request);

/** A drill is for the house's dealers, and so in English. */
export const drawDrill = (request: pb.DrawDrillRequestJson) =>
  call<pb.DrawDrillResponseJson>("drills:draw", request, { timeout: 60_000, language: "en" });
