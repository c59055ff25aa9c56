package e2e_test

import (
	"strings"
	"testing"

	pb "github.com/paigow/paigow/api/paigowv1"
	"github.com/paigow/paigow/dealer"
	dt "github.com/paigow/paigow/dealer/internal/dealertest"
)

func bearer(token string) headers { return headers{"Authorization": "Bearer " + token} }

// scrape reads a dealer's metrics as its operator.
func scrape(t *testing.T, house *dt.House) page {
	t.Helper()
	token, err := dealer.OperatorToken(house.Config.Data)
	dt.Must(t, err)
	return get(t, house.URL()+"/metrics", bearer(token))
}

func TestAStrangerLearnsNoNamesAndNoTurnover(t *testing.T) {
	t.Parallel()
	for kind, config := range map[string]dealer.Config{"real money": {Currency: "USD"}, "a club": {NoGuests: true}} {
		t.Run(kind, func(t *testing.T) {
			config.Tables = []dealer.TableConfig{dt.Table("t", "tiles", "seats=2")}
			house := dt.Start(t, config)
			mei, revoked := house.Customer("Mei Wong").Sit("t"), house.Customer("Li")
			dt.Play(mei)
			tokens, err := house.Operator.ListTokens(t.Context(), &pb.ListTokensRequest{AccountId: revoked.Account})
			dt.Must(t, err)
			dt.Must(t, errorOf(house.Operator.RevokeToken(t.Context(), &pb.RevokeTokenRequest{TokenId: tokens.GetTokens()[0].GetId()})))

			for _, stranger := range []headers{nil, bearer("wrong"), bearer(revoked.Token)} {
				for path, status := range map[string]int{
					"/v1/tables": 200, "/v1/tables/t": 200, "/v1/tables/t/checkpoint": 200, "/v1/tables/t/view": 401, "/v1/seating": 401,
					"/metrics": 401,
				} {
					shown := get(t, house.URL()+path, stranger)
					if shown.status != status || strings.Contains(shown.body, "Mei Wong") || strings.Contains(shown.body, "cents_total") {
						t.Errorf("with %v, %s gives %d: %s", stranger, path, shown.status, shown.body)
					}
				}
			}
			get(t, house.URL()+"/v1/tables", nil).is(t, 200, `"position"`)
			for _, path := range []string{"/v1/tables", "/v1/tables/t"} {
				get(t, house.URL()+path, bearer(mei.Token)).is(t, 200, "Mei Wong")
			}
			scrape(t, house).is(t, 200, `paigow_wagered_cents_total{currency="`+house.Config.Currency+`",game="tiles"} 500`)
		})
	}
}
