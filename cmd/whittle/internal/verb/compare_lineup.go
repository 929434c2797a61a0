package verb

import (
	"errors"
	"fmt"
	"strings"

	"github.com/whittle/whittle/cmd/whittle/internal/menu"
	"github.com/whittle/whittle/search"
)

// A Lineup names what to compare: every algorithm under every pair of orders.
// A list of orders may be empty, for the default.
type Lineup struct {
	Algorithms, VarOrders, ValueOrders []string
	// CurbsBrute stops brute force early, for a user who has not asked for it.
	CurbsBrute bool
}

// bruteNodes is where it then stops: just past the first solution of eight typed queens.
const bruteNodes = 1_500_000

// A method is one of a lineup's combinations.
type method struct {
	algorithm  Algorithm
	varOrder   search.VarOrder
	valueOrder search.ValueOrder
}

// methods lists the combinations. Local search has no orders, so it comes once.
func (l Lineup) methods() ([]method, error) {
	if len(l.Algorithms) == 0 {
		return nil, errors.New("--algorithm names no algorithm")
	}
	algorithms, errAlgorithm := pickEach(Algorithms, "algorithm", l.Algorithms)
	varOrders, errVar := pickEach(menu.VarOrders, "order of variables", l.VarOrders)
	valueOrders, errValue := pickEach(menu.ValueOrders, "order of values", l.ValueOrders)
	if err := errors.Join(errAlgorithm, errVar, errValue); err != nil {
		return nil, err
	}
	var methods []method
	for _, a := range algorithms {
		if a.isLocal {
			methods = append(methods, method{algorithm: a})
			continue
		}
		for _, varOrder := range varOrders {
			for _, valueOrder := range valueOrders {
				methods = append(methods, method{a, varOrder, valueOrder})
			}
		}
	}
	return methods, nil
}

// pickEach returns the meaning of each name, or with none the zero value.
func pickEach[T comparable](m menu.Menu[T], noun string, names []string) (values []T, err error) {
	values = make([]T, max(1, len(names)))
	for i, name := range names {
		values[i], err = m.Pick(name)
		if err != nil {
			return nil, fmt.Errorf("unknown %s %q: %w", noun, name, err)
		}
	}
	return values, nil
}

// columns names what tells the lineup's methods apart.
func (l Lineup) columns() []string {
	columns := []string{"algorithm"}
	if len(l.VarOrders) > 1 {
		columns = append(columns, "var")
	}
	if len(l.ValueOrders) > 1 {
		columns = append(columns, "value")
	}
	return columns
}

// field returns the method's entry in a column, or "" if that is none of a lineup's.
func (m method) field(column string) string {
	return map[string]string{
		"algorithm": m.algorithm.String(), "var": menu.VarOrders.NameOf(m.varOrder), "value": menu.ValueOrders.NameOf(m.valueOrder),
	}[column]
}

func (m method) fields(columns []string) (fields []string) {
	for _, column := range columns {
		fields = append(fields, m.field(column))
	}
	return fields
}

func (m method) label(columns []string) string {
	return strings.TrimSpace(strings.Join(m.fields(columns), " "))
}
