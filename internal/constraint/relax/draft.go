package relax

import (
	"math"

	"github.com/whittle/whittle/internal/kernel/engine"
	"github.com/whittle/whittle/internal/kernel/store"
)

const maxEncoded = 512 // values of a variable

// A Draft is an inequality being written, as a sum that is at most 0. Each method adds to the sum.
type Draft struct {
	rows    *Rows
	domains *store.Domains
	sum     engine.Expr
	size    float64
	failed  bool
}

// Draft starts an inequality.
func (r *Rows) Draft() *Draft { return &Draft{rows: r, domains: r.Domains} }

// Constant adds k.
func (w *Draft) Constant(k int64) *Draft {
	w.sum.Constant, w.size = w.sum.Constant+k, w.size+math.Abs(float64(k))
	return w
}

// View adds coef·x.
func (w *Draft) View(coef int64, x store.View) *Draft {
	if same, ok := w.rows.aliases[x.Side]; ok {
		x = store.View{Side: same.Side, Offset: same.Offset + x.Offset}
	}
	lo, hi := float64(w.domains.Lower[x.Side]), -float64(w.domains.Lower[x.Side.Neg()])
	w.size += math.Abs(float64(coef)) * (max(-lo, hi, 1) + math.Abs(float64(x.Offset)))
	if lo == hi {
		w.sum.Constant += coef * w.domains.Min(x)
	} else {
		w.sum.Constant, w.sum.Terms = w.sum.Constant+coef*int64(x.Offset), append(w.sum.Terms, engine.Term{Coef: coef, Side: x.Side})
	}
	return w
}

// IsBoolean reports whether l is open, and its variable has two neighbouring values.
func IsBoolean(d *store.Domains, l store.Lit) bool {
	return d.Lower[l.Side] == l.Min-1 && d.Lower[l.Side.Neg()] == -l.Min
}

// Literal adds coef while l holds. A literal that can have no Boolean spoils the draft.
func (w *Draft) Literal(coef int64, l store.Lit) *Draft {
	switch d := w.domains; {
	case d.IsTrue(l):
		return w.Constant(coef)
	case d.IsFalse(l) || coef == 0:
		return w
	}
	b, linear := w.rows.boolean(l)
	w.failed = w.failed || !linear
	return w.View(coef, store.View{Side: b.Side, Offset: 1 - b.Min})
}

// Spoilt reports whether something could not be added.
func (w *Draft) Spoilt() bool { return w.failed }

// ByValue adds f(x), through the literals x = v.
func (w *Draft) ByValue(x store.View, f func(v int64) int64) *Draft {
	if w.domains.Size(x.Side) > maxEncoded {
		w.failed = true
		return w
	}
	for v := range w.domains.Left(x) {
		l, exists := w.domains.Existing(x, v)
		w.failed = w.failed || !exists
		w.Literal(f(v), l)
	}
	return w
}

// Function adds sign·(f(x) - result).
func (w *Draft) Function(sign int64, x, result store.View, f func(v int64) int64) {
	least := w.domains.Min(result)
	w.ByValue(x, func(v int64) int64 { return sign * (f(v) - least) }).Constant(sign*least).View(-sign, result)
}
