package model

import (
	"slices"
	"strconv"
	"strings"
)

// The dots in a list.

// between returns what the dots stand for in "1, …, 9", "1, 3, …, 9" or "X1, …, X9".
func (rd *reader) between(before []*term, dots *term, after []*term) (entries []value) {
	if len(before) == 0 || len(after) == 0 || after[0].isDots() || before[len(before)-1].isDots() {
		dots.fail("dots need a value on each side, as in 1, …, 9")
	}
	wanted, end := rd.serial(after[0], dots)
	var numbers []int64
	for _, t := range slices.Backward(before) {
		if t.isDots() || len(numbers) > 0 && t.shape == ranged {
			break
		}
		own, n := rd.serial(t, dots)
		if own != wanted {
			break
		}
		numbers = slices.Insert(numbers, 0, n)
		if len(numbers) == 3 {
			break
		}
	}
	if len(numbers) == 0 {
		dots.fail(unclearDots)
	}
	last, stride := numbers[len(numbers)-1], int64(1)
	if len(numbers) > 1 {
		stride = last - numbers[len(numbers)-2]
	} else if end < last {
		stride = -1
	}
	if stride == 0 || (end-last)%stride != 0 || (end-last)/stride < 0 || len(numbers) == 3 && numbers[1]-numbers[0] != stride {
		dots.fail(unclearDots)
	}
	if !wanted.isNamed && stride == 1 {
		return []value{{form: span, lo: last + 1, hi: end - 1, source: dots}}
	}
	if (end-last)/stride > maxEntries {
		dots.fail(tooLong, maxEntries)
	}
	rd.step((end-last)/stride, dots.token)
	for n := last + stride; (end-n)/stride > 0; n += stride {
		rd.tick()
		entries = append(entries, wanted.member(n, dots))
	}
	return entries
}

const unclearDots = "the dots are unclear: they stand for equal steps between numbers, or between names such as X1 and X9"

// A series is the names that differ only in a number, as X1 and X9 do. The zero series is the plain numbers.
type series struct {
	prefix, suffix string
	isNamed        bool
}

func (s series) member(n int64, source *term) value {
	if s.isNamed {
		return value{form: symbol, name: s.prefix + strconv.FormatInt(n, 10) + s.suffix, source: source}
	}
	return value{expr: newConstant(n, number), source: source}
}

// serial returns the series that a term belongs to, and its number there.
func (rd *reader) serial(t, dots *term) (series, int64) {
	v := rd.value(t)
	if v.form != symbol {
		return series{}, rd.constant(rd.scalar(v, t.start()), t.start())
	}
	head := strings.TrimSuffix(v.name, "]")
	s := series{strings.TrimRight(head, "0123456789"), v.name[len(head):], true}
	n, err := strconv.ParseInt(head[len(s.prefix):], 10, 32)
	if err != nil || s.member(n, t).name != v.name {
		dots.fail(unclearDots)
	}
	return s, n
}
