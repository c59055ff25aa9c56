// Package glyph reads the characters that draw a domino, for the Chinese set and the Western.
package glyph

// Domino reads Unicode's dominoes, which run from 0-0 to 6-6 lying down, and again standing.
func Domino(c rune) (x, y byte, ok bool) {
	for _, first := range [...]rune{'\U0001F031', '\U0001F063'} {
		if n := c - first; 0 <= n && n < 49 {
			return byte(n / 7), byte(n % 7), true
		}
	}
	return 0, 0, false
}
