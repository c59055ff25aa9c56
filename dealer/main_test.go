package dealer_test

import (
	"testing"

	"github.com/paigow/paigow/dealer/internal/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
