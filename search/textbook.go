package search

import "errors"

func newTextbook(*run) (walker, error) {
	return nil, errors.New("the textbook algorithms are not built yet")
}
