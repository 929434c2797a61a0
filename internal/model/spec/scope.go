package spec

// The parts of a scope by name, for its variables, their views or their values.

// A Function is arguments and what they give.
type Function[T any] struct {
	Arguments []T
	Result    T
}

// FunctionOf reads the scope of a [Functional].
func FunctionOf[T any](scope []T) Function[T] {
	last := len(scope) - 1
	return Function[T]{scope[:last], scope[last]}
}

// A Lookup is Array[Index] = Result.
type Lookup[T any] struct {
	Array         []T
	Index, Result T
}

// LookupOf reads the scope of an [ElementVar], or of an [Element], which has no Array.
func LookupOf[T any](scope []T) Lookup[T] {
	n := len(scope) - 2
	return Lookup[T]{scope[:n], scope[n], scope[n+1]}
}

// Halves are two lists of one length.
type Halves[T any] struct{ First, Second []T }

// HalvesOf reads the scope of an [Inverse] or a [Lex].
func HalvesOf[T any](scope []T) Halves[T] {
	n := len(scope) / 2
	return Halves[T]{scope[:n], scope[n:]}
}

// Counts are variables, and how many of them take each value.
type Counts[T any] struct{ Counted, Counts []T }

// CountsOf reads the scope of c.
func CountsOf[T any](c Cardinality, scope []T) Counts[T] {
	n := len(scope) - len(c.Values)
	return Counts[T]{scope[:n], scope[n:]}
}
