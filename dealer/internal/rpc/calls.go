package rpc

import (
	"cmp"
	"slices"

	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1alpha"

	pb "github.com/paigow/paigow/api/paigowv1"
)

// A call is who may make one kind of call, and what it may cost the dealer.
type call struct {
	roles []pb.Role
	// size is the most bytes of its request. The default is [smallRequest].
	size int
	// weight is how many calls it counts as against its caller's rate. The default is 1.
	weight int
	// budgeted has it wait for a turn in the budget for heavy work. Calls that are heavy only in part take their own turns.
	budgeted bool
	// long lets it take as long as it needs.
	long bool
}

// The sizes of requests.
const (
	smallRequest = 16 << 10
	// waysRequest has room for three ways for tiles, each as a whole table.
	waysRequest = 512 << 10
	fileRequest = 1 << 20
)

// The weights of calls, by the processor time that they take.
const (
	moveCall  = 2
	readCall  = 3
	listCall  = 10
	heavyCall = 50
	// walletCall is what asking the operator's wallet for a balance counts as.
	walletCall = 20
	// Each bytesInCall of a request, or of the reply to a call with a weight, counts as one more call.
	bytesInCall = 4 << 10
)

func (c call) largest() int { return cmp.Or(c.size, smallRequest) }

// mostValues keeps a request to a few values, however large. Many small ones cost far more to decode.
func (c call) mostValues() int {
	if c.size == fileRequest {
		return 10_000
	}
	return 500
}

func (c call) isPublic() bool { return slices.Contains(c.roles, anonymous) }

// calls has every call. One that is not listed is closed to all.
var calls = map[string]call{
	grpc_health_v1.Health_Check_FullMethodName:                                   {roles: anyone},
	grpc_health_v1.Health_List_FullMethodName:                                    {roles: anyone},
	grpc_health_v1.Health_Watch_FullMethodName:                                   {roles: anyone, long: true},
	grpc_reflection_v1.ServerReflection_ServerReflectionInfo_FullMethodName:      {roles: anyone, long: true},
	grpc_reflection_v1alpha.ServerReflection_ServerReflectionInfo_FullMethodName: {roles: anyone, long: true},

	pb.DealerService_GetInfo_FullMethodName:            {roles: anyone},
	pb.DealerService_CreateGuest_FullMethodName:        {roles: anyone, weight: readCall},
	pb.DealerService_RedeemLaunch_FullMethodName:       {roles: anyone, weight: readCall},
	pb.DealerService_ListGames_FullMethodName:          {roles: anyone, weight: listCall},
	pb.DealerService_ListTables_FullMethodName:         {roles: anyone, weight: listCall},
	pb.DealerService_GetTable_FullMethodName:           {roles: anyone, weight: readCall},
	pb.DealerService_GetCheckpoint_FullMethodName:      {roles: anyone, weight: readCall},
	pb.DealerService_GetHouseCheckpoint_FullMethodName: {roles: anyone, weight: readCall},
	pb.DealerService_GetBalance_FullMethodName:         {roles: players, weight: readCall},
	pb.DealerService_GetSession_FullMethodName:         {roles: players, weight: heavyCall, budgeted: true},
	pb.DealerService_RefillGuest_FullMethodName:        {roles: players, weight: readCall},
	pb.DealerService_Join_FullMethodName:               {roles: players, weight: listCall},
	pb.DealerService_Sit_FullMethodName:                {roles: players, weight: moveCall},
	pb.DealerService_SeatBots_FullMethodName:           {roles: players, weight: moveCall},
	pb.DealerService_Leave_FullMethodName:              {roles: players, weight: moveCall},
	pb.DealerService_Exit_FullMethodName:               {roles: players, weight: readCall},
	pb.DealerService_Bet_FullMethodName:                {roles: players, weight: moveCall},
	pb.DealerService_Act_FullMethodName:                {roles: players, weight: moveCall},
	pb.DealerService_GetView_FullMethodName:            {roles: people},
	pb.DealerService_GetHint_FullMethodName:            {roles: players, weight: readCall},
	pb.DealerService_Watch_FullMethodName:              {roles: people, long: true},
	pb.DealerService_ListRounds_FullMethodName:         {roles: players, weight: heavyCall, budgeted: true},
	pb.DealerService_GetRound_FullMethodName:           {roles: players, weight: listCall, budgeted: true},
	pb.DealerService_GetStatement_FullMethodName:       {roles: players, weight: heavyCall, budgeted: true},
	pb.DealerService_GetReceipt_FullMethodName:         {roles: []pb.Role{player, auditor, operator}, weight: listCall},
	pb.DealerService_OpenRoundLink_FullMethodName:      {roles: anyone, weight: heavyCall},

	pb.AdvisorService_ListWays_FullMethodName:      {roles: people, weight: listCall},
	pb.AdvisorService_GetChart_FullMethodName:      {roles: people, weight: listCall},
	pb.AdvisorService_RankHand_FullMethodName:      {roles: people, weight: readCall},
	pb.AdvisorService_CompareHands_FullMethodName:  {roles: people, weight: readCall},
	pb.AdvisorService_DealHolding_FullMethodName:   {roles: people, weight: readCall},
	pb.AdvisorService_DrawDrill_FullMethodName:     {roles: people, weight: heavyCall},
	pb.AdvisorService_SetHolding_FullMethodName:    {roles: people, weight: readCall, size: waysRequest},
	pb.AdvisorService_ValueSettings_FullMethodName: {roles: people, weight: heavyCall, size: waysRequest},
	pb.AdvisorService_GetOdds_FullMethodName:       {roles: people, weight: heavyCall, size: waysRequest},
	pb.AdvisorService_DiffWays_FullMethodName:      {roles: people, weight: heavyCall, size: waysRequest},

	pb.OperatorService_GetCaller_FullMethodName:      {roles: staff},
	pb.OperatorService_ListSeating_FullMethodName:    {roles: staff},
	pb.OperatorService_CreateTable_FullMethodName:    {roles: operators, size: fileRequest, long: true},
	pb.OperatorService_UpdateTable_FullMethodName:    {roles: operators, size: fileRequest, long: true},
	pb.OperatorService_PreviewTable_FullMethodName:   {roles: operators, weight: heavyCall, size: fileRequest, long: true},
	pb.OperatorService_Unseat_FullMethodName:         {roles: operators},
	pb.OperatorService_InstallWay_FullMethodName:     {roles: operators, size: fileRequest},
	pb.OperatorService_PricePayTable_FullMethodName:  {roles: auditors, weight: heavyCall, size: waysRequest},
	pb.OperatorService_ShowWay_FullMethodName:        {roles: auditors, weight: heavyCall, size: fileRequest},
	pb.OperatorService_ReviewWay_FullMethodName:      {roles: auditors, weight: heavyCall, size: fileRequest, long: true},
	pb.OperatorService_ImproveWay_FullMethodName:     {roles: auditors, weight: heavyCall, size: fileRequest, long: true},
	pb.OperatorService_PricePlayer_FullMethodName:    {roles: auditors, weight: heavyCall, long: true},
	pb.OperatorService_SimulateHouse_FullMethodName:  {roles: auditors, weight: heavyCall, long: true},
	pb.OperatorService_CreateAccount_FullMethodName:  {roles: cashiers},
	pb.OperatorService_GetAccount_FullMethodName:     {roles: staff},
	pb.OperatorService_ListAccounts_FullMethodName:   {roles: staff},
	pb.OperatorService_UpdateAccount_FullMethodName:  {roles: cashiers},
	pb.OperatorService_EraseAccount_FullMethodName:   {roles: operators, weight: heavyCall, long: true},
	pb.OperatorService_CreateToken_FullMethodName:    {roles: cashiers},
	pb.OperatorService_ListTokens_FullMethodName:     {roles: cashiers},
	pb.OperatorService_RevokeToken_FullMethodName:    {roles: cashiers},
	pb.OperatorService_CreateTransfer_FullMethodName: {roles: cashiers},
	pb.OperatorService_ListTransfers_FullMethodName:  {roles: staff},
	pb.OperatorService_GetTill_FullMethodName:        {roles: staff, weight: heavyCall, long: true},
	pb.OperatorService_ListPostings_FullMethodName:   {roles: staff, weight: listCall},
	pb.OperatorService_CreateLaunch_FullMethodName:   {roles: launchers},
	pb.OperatorService_EndSession_FullMethodName:     {roles: launchers},
	pb.OperatorService_ListOwed_FullMethodName:       {roles: staff},
	pb.OperatorService_RetryOwed_FullMethodName:      {roles: cashiers},
	pb.OperatorService_SettleOwed_FullMethodName:     {roles: operators},
	pb.OperatorService_ReadDebits_FullMethodName:     {roles: auditors, weight: heavyCall, long: true},
	pb.OperatorService_Reconcile_FullMethodName:      {roles: operators, size: fileRequest},
	pb.OperatorService_ListEvents_FullMethodName:     {roles: []pb.Role{cashier, auditor, operator, site}},
	pb.OperatorService_ListChanges_FullMethodName:    {roles: auditors, weight: listCall},
	pb.OperatorService_GetReport_FullMethodName:      {roles: auditors, long: true},
	pb.OperatorService_ReadReport_FullMethodName:     {roles: auditors, long: true},
	pb.OperatorService_GetReturns_FullMethodName:     {roles: auditors, weight: heavyCall},
	pb.OperatorService_TellRound_FullMethodName:      {roles: auditors, weight: heavyCall},
	pb.OperatorService_Export_FullMethodName:         {roles: auditors, long: true},
	pb.OperatorService_ReadRecords_FullMethodName:    {roles: auditors, long: true},
	pb.OperatorService_Audit_FullMethodName:          {roles: auditors, size: fileRequest, long: true},

	pb.OperatorService_CreateRoundLink_FullMethodName: {roles: []pb.Role{auditor, operator, site}, weight: listCall},
}
