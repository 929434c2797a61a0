// Package lzstring packs and unpacks text in the Base64 form of Pieroxy's lz-string, which
// f-puzzles puts in its links. It is written here so that unpacking can stop at a limit: the
// text may grow with the square of the link's length, so a check afterwards comes too late.
//
// It is Welch's LZW over UTF-16 units, with a dictionary that starts empty. Codes 0 and 1
// announce a new unit of 8 or 16 bits, code 2 ends the text, and each later code stands for a
// phrase. A code is as wide as the highest one that could come. Numbers are written from
// their lowest bit, and letters are filled from their highest.
package lzstring

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"
)

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

const (
	newByte = iota
	newUnit
	end
	firstPhrase
)

// The errors of [Unpack].
var (
	errDamaged  = errors.New("the packed text is cut short or damaged")
	ErrTooLarge = errors.New("the text is too large")
)

// Pack returns the packed form of text.
func Pack(text string) string {
	type phrase struct {
		prefix int // its code, or 0 for none
		last   uint16
	}
	var stream []byte // of single bits
	put := func(number, width int) {
		for i := range width {
			stream = append(stream, byte(number>>i&1))
		}
	}
	codes, unannounced := map[phrase]int{}, map[int]uint16{}
	highest := end // of the codes that the reader could take next
	send := func(code int) {
		unit, isNew := unannounced[code]
		if isNew {
			wide := min(int(unit>>8), 1)
			put(newByte+wide, bits.Len(uint(highest)))
			put(int(unit), 8<<wide)
			delete(unannounced, code)
			highest++
		} else {
			put(code, bits.Len(uint(highest)))
		}
		highest++
	}
	current := 0
	for _, unit := range utf16.Encode([]rune(text)) {
		single, longer := phrase{last: unit}, phrase{current, unit}
		if codes[single] == 0 {
			code := firstPhrase + len(codes)
			codes[single], unannounced[code] = code, unit
		}
		if codes[longer] != 0 {
			current = codes[longer]
			continue
		}
		send(current)
		codes[longer] = firstPhrase + len(codes)
		current = codes[single]
	}
	if current != 0 {
		send(current)
	}
	put(end, bits.Len(uint(highest)))

	letters := make([]byte, len(stream)/6+1)
	for i, bit := range stream {
		letters[i/6] |= bit << (5 - i%6)
	}
	for i, value := range letters {
		letters[i] = alphabet[value]
	}
	return string(letters) + strings.Repeat("=", -len(letters)&3)
}

// Unpack returns the text at the start of packed, unless it has more than limit UTF-16 units.
func Unpack(packed string, limit int) (string, error) {
	position, damaged := 0, false
	take := func(width int) (number int) {
		for i := range width {
			value := -1
			if position/6 < len(packed) {
				value = strings.IndexByte(alphabet, packed[position/6])
			}
			damaged = damaged || value < 0
			number |= value >> (5 - position%6) & 1 << i
			position++
		}
		return number
	}
	// A phrase is a stretch of the text so far. The newest reaches one unit past what is known.
	type stretch struct{ from, to int }
	phrases := make([]stretch, firstPhrase)
	var text []uint16
	for {
		from := len(text)
		switch code := take(bits.Len(uint(len(phrases) - 1))); {
		case damaged || code >= len(phrases):
			return "", errDamaged
		case code == end:
			return string(utf16.Decode(text)), nil
		case code < end:
			text = append(text, uint16(take(8<<code)))
			// The unit takes its code before the phrase that it completes.
			phrases = slices.Insert(phrases, max(firstPhrase, len(phrases)-1), stretch{from, from + 1})
		default:
			for i := phrases[code].from; i < phrases[code].to; i++ {
				text = append(text, text[i])
			}
		}
		if len(text) > limit {
			return "", ErrTooLarge
		}
		phrases = append(phrases, stretch{from, len(text) + 1})
	}
}
