package index

import (
	"reflect"
	"strings"
)

// slabBytes is large enough that the collector marks a slab as one object. With three
// small ones for each memory, marking took over a third of the time of loading a million.
const slabBytes = 64 << 10

// A slab hands out small slices from large ones, which grow with what it has handed out.
type slab[T any] struct {
	free  []T
	given int
}

// take returns an empty slice with room for n.
func (s *slab[T]) take(n int) []T {
	if len(s.free) < n {
		s.free = make([]T, max(n, min(s.given/8, slabBytes/int(reflect.TypeFor[T]().Size()))))
	}
	taken := s.free[:0:n]
	s.free, s.given = s.free[n:], s.given+n
	return taken
}

// A textSlab is a slab of strings.
type textSlab struct {
	text  strings.Builder
	given int
}

func (s *textSlab) clone(text string) string {
	if s.text.Cap()-s.text.Len() < len(text) {
		s.text.Reset()
		s.text.Grow(max(len(text), min(s.given/8, slabBytes)))
	}
	s.text.WriteString(text)
	s.given += len(text)
	return s.text.String()[s.text.Len()-len(text):]
}
