// Package collusion is tests only: what friends who share all that they see, and lose
// to each other on purpose, can take from the house. It holds the figures of docs/manager/collusion.md.
package collusion
