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
	fed := map[string]int64{}
	for _, event := range c.record.events() {
		fed[event.GetExternalId()] += event.GetCents()
	}
	delete(fed, "")
	for player, cents := range fed {
		if gain := c.wallet.Gain(player); gain != cents {
			c.record.fault("money: the wallet says that %s gained %d cents, and the feed %d", player, gain, cents)
		}
	}
}
