package banked

func (g *game[H, S]) Warnings() []string { return nil }
