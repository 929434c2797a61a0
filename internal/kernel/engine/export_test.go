package engine

import "testing"

// SuspectCreepEarly has the engine study domains that brute force can cover, until the test ends.
func SuspectCreepEarly(t testing.TB) {
	usual := tuning
	tuning = creepTuning{wide: 3, vastNotEqual: 3, events: 1, failures: 1}
	t.Cleanup(func() { tuning = usual })
}
