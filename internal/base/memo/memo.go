// Package memo lets the constraints of a family share what is worked out once for a whole model.
package memo

import "reflect"

// A Memo holds at most one value of each type. The zero Memo is empty.
type Memo struct{ values map[reflect.Type]any }

// Get returns m's value of type T, which it makes the first time.
func Get[T any](m *Memo, create func() T) T {
	key := reflect.TypeFor[T]()
	if _, known := m.values[key]; !known {
		if m.values == nil {
			m.values = map[reflect.Type]any{}
		}
		m.values[key] = create()
	}
	return m.values[key].(T)
}
