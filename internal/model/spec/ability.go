package spec

// What a spec can tell besides its truth. Solvers ask for these, and not for its kind.

// Functional is a spec whose last variable is a function of the others.
type Functional interface {
	Spec
	// Apply returns the result, which may lie beyond any domain.
	Apply(arguments []int) (result int64, defined bool)
}

// gives is the test of a [Functional].
func gives[F Functional](f F, values []int) bool {
	scope := FunctionOf(values)
	result, defined := f.Apply(scope.Arguments)
	return defined && result == int64(scope.Result)
}

// Weighing is a [Functional] that adds up the weights of the arguments that have one value.
type Weighing interface {
	Weighs() (value int, weights []int)
}

// Selecting is a [Functional] whose last argument says which of the others is the result.
type Selecting interface{ Selects() }

// Defining is a spec whose scope ends with several variables that follow from the first ones.
type Defining interface {
	Spec
	// Decisions returns how many of a scope's variables come before those.
	Decisions(scope int) int
}

// Sequential is a spec that can read its scope in order and remember only a state,
// so that a solver can unroll it into a decision diagram.
type Sequential interface {
	Spec
	Begin() (state int64)
	// Read reports false if no values of the rest could make the spec hold. It need not notice that.
	Read(state int64, position, value int) (next int64, ok bool)
	Accepts(state int64) bool
}
