// Package ledger shares time between alternatives. Each has a weight of its own, and more
// in proportion to what it has lately gained for its work. The one that is furthest
// behind its share goes next (stride scheduling; Waldspurger and Weihl). When nothing
// has gained for as long as all the gains took, the extra weight fades.
package ledger

// A Ledger has an account for each alternative, numbered from 0 as they are opened.
type Ledger struct {
	Patience float64 // the work after which an account that never gains has half its weight; 0 for never
	Bonus    float64 // the extra weight, in all

	accounts       []account
	work, lastGain float64
}

// Terms are what an account is opened with.
type Terms struct {
	Weight float64 // 0 if it cannot run
	Debt   int64   // work that it pays for before its first turn
	Steady bool    // it keeps its weight, gain or no gain
}

type account struct {
	weight          float64
	pass            float64 // its work so far, each part divided by its weight at the time
	gain, work      float64 // both fade
	total, gainedAt float64 // its work in all, and up to its last gain
	steady          bool
}

const (
	gainDecay  = 0.85 // per turn of its own
	leastShare = 0.2  // of its weight
)

// Open adds an account.
func (l *Ledger) Open(t Terms) {
	a := account{weight: t.Weight, steady: t.Steady}
	if t.Weight > 0 {
		a.pass = float64(t.Debt) / t.Weight
	}
	l.accounts = append(l.accounts, a)
}

// SetWeight changes an account's own weight. With 0 it gets no more turns.
func (l *Ledger) SetWeight(i int, weight float64) { l.accounts[i].weight = weight }

// Work returns all that has been charged.
func (l *Ledger) Work() float64 { return l.work }

// Next returns the account whose turn it is, or -1 if none has any weight.
func (l *Ledger) Next() int {
	best := -1
	for i, a := range l.accounts {
		if a.weight > 0 && (best < 0 || a.pass < l.accounts[best].pass) {
			best = i
		}
	}
	return best
}

// Charge records what an account has done in a turn.
func (l *Ledger) Charge(i int, work int64, gain float64) {
	a, spent := &l.accounts[i], float64(max(work, 1))
	a.gain, a.work, l.work = gainDecay*a.gain+gain, gainDecay*a.work+spent, l.work+spent
	a.total += spent
	if gain > 0 {
		l.lastGain, a.gainedAt = l.work, a.total
	}
	weight, rates := a.weight, 0.0
	if l.Patience > 0 && !a.steady {
		weight *= max(leastShare, (a.gainedAt+l.Patience)/(a.total+l.Patience))
	}
	for _, other := range l.accounts {
		if other.gain > 0 && other.weight > 0 {
			rates += other.gain / other.work
		}
	}
	if a.gain > 0 && weight > 0 {
		fresh := l.lastGain / l.work
		weight += l.Bonus * fresh * fresh * a.gain / a.work / rates
	}
	if weight > 0 {
		a.pass += spent / weight
	}
}
