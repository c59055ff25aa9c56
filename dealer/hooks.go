package dealer

import "github.com/paigow/paigow/dealer/internal/hooks"

func init() {
	hooks.Of = func(config any) *hooks.Hooks { return &config.(*Config).hooks }
}
