package cdcl

import "github.com/whittle/whittle/internal/kernel/walk"

// A long search takes turns between two modes (Oh; Biere and Fleury). The focused one serves proofs:
// it restarts whenever the latest clauses are worse than usual (Audemard and Simon). The stable
// one serves solutions: it seldom restarts, and goes back to its longest trail without a failure.
type modes struct {
	learnt       int64
	recent, mean float64 // moving averages of the LBD
	turn         int64
	turnEnds     int64 // clauses learnt
	restarts     int   // in this turn
}

// longSearch is in clauses learnt; each turn is that much longer than the last. Tests lower it.
var longSearch int64 = 1000

const (
	recentWindow = 32
	meanWindow   = 1 << 14
	worseBy      = 1.1
	focusedScale = 10 // failures between restarts, at least
	stableScale  = 512
)

func (m *modes) isLong() bool   { return m.learnt > longSearch }
func (m *modes) isStable() bool { return m.turn > 0 && m.turn%2 == 0 }

func (m *modes) learn(lbd int) {
	m.learnt++
	m.recent += (float64(lbd) - m.recent) / float64(min(m.learnt, recentWindow))
	m.mean += (float64(lbd) - m.mean) / float64(min(m.learnt, meanWindow))
}

// takeRestart reports whether to restart, once the failures allowed have happened.
func (m *modes) takeRestart() bool {
	if m.learnt >= m.turnEnds {
		m.turn++
		m.turnEnds, m.restarts = m.learnt+longSearch*(m.turn+1), 0
		return true
	}
	m.restarts++
	return m.isStable() || m.recent >= worseBy*m.mean
}

// allowed returns the failures before the next restart.
func (m *modes) allowed() int64 {
	if m.isStable() {
		return stableScale * walk.Luby(m.restarts)
	}
	return focusedScale
}
