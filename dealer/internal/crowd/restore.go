package crowd

import "github.com/paigow/paigow/api"

// Abandon stops the crowd where it stands, for a store that is lost. Nobody leaves, and no request is sent again.
func (c *Crowd) Abandon() {
	c.giveUp()
	c.running.Wait()
}

// Resume signs an abandoned crowd in again, at dealers of a store that has been restored.
// What was acknowledged may now be gone. But no round or event may be shown in two ways, and the wallet must be squared.
func (c *Crowd) Resume(dealers ...*api.Client) {
	c.t.Helper()
	c.record.tally.Restores++
	c.seed++
	c.begin(dealers)
}

// compareWithWallet holds the feed to the wallet's books, player by player.
func (c *Crowd) compareWithWallet() {
	fed := map[purse]int64{}
	for _, event := range c.record.events() {
		fed[purse{event.GetExternalId(), event.GetCurrency()}] += event.GetCents()
	}
	for of, cents := range fed {
		if gain := c.wallet.GainIn(of.player, of.currency); of.player != "" && gain != cents {
			c.record.fault("money: the wallet says that %v gained %d cents, and the feed %d", of, gain, cents)
		}
	}
}
