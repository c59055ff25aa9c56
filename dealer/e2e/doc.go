// Package e2e has the tests that drive a whole dealer, and a store of each released format for them to open.
package e2e
