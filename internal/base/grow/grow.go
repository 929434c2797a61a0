// Package grow extends slices that are indexed by something that grows.
package grow

// To returns s with at least n elements, the new ones zero.
func To[T any](s []T, n int) []T {
	if len(s) >= n {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}
