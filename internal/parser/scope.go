package parser

import (
	"strconv"
	"strings"
	"unsafe"

	"tosa-opt/internal/ir"
)

// binding is what a name stands for: count results from first on, or one block argument.
type binding struct {
	first *ir.Value
	count int
}

func (b binding) member(i int) *ir.Value {
	if i == 0 {
		return b.first
	}
	return b.first.Op().Result(b.first.Index() + i)
}

// forwardUse is a use of a name that is not defined yet.
type forwardUse struct {
	ir.Ref
	placeholder *ir.Value
	// mayDeclare is set if the name is in an opaque operation, and may be no use at all.
	mayDeclare bool
	ambiguity
}

// valueScope holds the names of one isolated operation.
type valueScope struct {
	// Most names are consecutive numbers, with or without "arg" in front, which need no hashing.
	numbered [2]numberedValues
	named    map[string]binding
	// hasStrayNumbers says that some names in named are numbers too.
	hasStrayNumbers bool
	forward         map[string][]forwardUse
	// inner lists the names of the regions that are open, so that the end of each can take its own away.
	inner       []string
	openRegions int
	// around is set in a region of an opaque operation, which may or may not see the names outside it.
	around *opaqueReader
	// A scope that is only the later part of one has these; see speculativeChunk. They are the names that
	// were taken away, and placeholders for the values of the earlier part.
	forgotten map[string]bool
	borrowed  *valueScope
}

// numberedValues holds single values by the numbers in their names, from the first that was bound.
type numberedValues struct {
	first  int
	values []*ir.Value
	count  int
}

// numberIn returns the series in valueScope.numbered that a name belongs to and its number, or -1 for that.
func numberIn(name string) (series, number int) {
	const prefix, mostDigits = "arg", 7
	if name[0] == prefix[0] && len(name) > len(prefix) && name[:len(prefix)] == prefix {
		series, name = 1, name[len(prefix):]
	}
	if len(name) > mostDigits || name[0] == '0' && len(name) > 1 {
		return series, -1
	}
	for _, digit := range []byte(name) {
		if !isDigit(digit) {
			return series, -1
		}
		number = 10*number + int(digit-'0')
	}
	return series, number
}

// place returns where a number is kept, or nil if that is out of range.
func (n *numberedValues) place(number int) **ir.Value {
	if i := number - n.first; number >= 0 && i >= 0 && i < len(n.values) {
		return &n.values[i]
	}
	return nil
}

// bind reports false for a number so far from the others that it would leave the slice mostly empty.
func (n *numberedValues) bind(number int, v *ir.Value) bool {
	if len(n.values) == 0 {
		n.first = number
	}
	if i := number - n.first; number < 0 || i < 0 || i >= 2*n.count+64 {
		return false
	}
	for n.place(number) == nil {
		n.values = ir.Push(n.values, nil)
	}
	*n.place(number) = v
	n.count++
	return true
}

func (s *valueScope) lookup(name string) binding {
	series, number := numberIn(name)
	if place := s.numbered[series].place(number); place != nil && *place != nil {
		return binding{*place, 1}
	}
	if number >= 0 && !s.hasStrayNumbers {
		return binding{}
	}
	return s.named[name]
}

func (s *valueScope) bind(name string, b binding) {
	if series, number := numberIn(name); b.count != 1 || !s.numbered[series].bind(number, b.first) {
		if s.named == nil {
			s.named = map[string]binding{}
		}
		s.named[strings.Clone(name)] = b
		s.hasStrayNumbers = s.hasStrayNumbers || number >= 0
	}
	if s.openRegions > 0 {
		s.inner = append(s.inner, name)
	}
}

// open begins a region that is not isolated, and returns what close must be given.
func (s *valueScope) open() int {
	s.openRegions++
	return len(s.inner)
}

// close takes away the names of a region.
func (s *valueScope) close(opened int) {
	for _, name := range s.inner[opened:] {
		series, number := numberIn(name)
		if place := s.numbered[series].place(number); place != nil && *place != nil {
			*place = nil
		} else {
			delete(s.named, name)
		}
		if s.forgotten != nil {
			s.forgotten[name] = true
		}
	}
	s.inner = s.inner[:opened]
	s.openRegions--
}

// emptied returns s without names, and with the room that they took.
func (s *valueScope) emptied() *valueScope {
	*s = valueScope{
		numbered: [2]numberedValues{{values: s.numbered[0].values[:0]}, {values: s.numbered[1].values[:0]}},
		inner:    s.inner[:0],
	}
	return s
}

// placeholderFor stands for a value of the earlier part of the scope.
func (s *valueScope) placeholderFor(name string, t *ir.Type) binding {
	b := s.borrowed.lookup(name)
	if b.first == nil {
		b = binding{ir.Placeholder(t), 1}
		s.borrowed.bind(name, b)
	}
	return b
}

// valueOrPlaceholder returns what a use of a name has got, or nil.
func (s *valueScope) valueOrPlaceholder(name string) *ir.Value {
	if v := s.lookup(name).first; v != nil || s.borrowed == nil {
		return v
	}
	return s.borrowed.lookup(name).first
}

// all yields every name that is bound. Each is valid only until the next.
func (s *valueScope) all(yield func(string, binding) bool) {
	for series, prefix := range [...]string{"", "arg"} {
		name := []byte(prefix)
		for i, v := range s.numbered[series].values {
			name = strconv.AppendInt(name[:len(prefix)], int64(s.numbered[series].first+i), 10)
			if v != nil && !yield(unsafe.String(&name[0], len(name)), binding{v, 1}) {
				return
			}
		}
	}
	for name, b := range s.named {
		if !yield(name, b) {
			return
		}
	}
}
