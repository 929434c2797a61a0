package menu

import "github.com/whittle/whittle/search"

// The orders, as the flags and the page name them.
var (
	VarOrders = Menu[search.VarOrder]{
		{"input", search.InputOrder}, {"mrv", search.MRV}, {"mrv+degree", search.MRVDegree},
		{"degree", search.Degree}, {"wdeg", search.DomWDeg}, {"random", search.RandomVar},
	}
	ValueOrders = Menu[search.ValueOrder]{
		{"min", search.MinValue}, {"max", search.MaxValue}, {"lcv", search.LeastConstraining}, {"random", search.RandomValue},
	}
)
