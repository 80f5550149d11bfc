package tosa

import (
	"math/bits"
	"slices"
	"strings"
)

// Features is a set of profiles and extensions. As what an operation needs, it
// means any one of its profiles together with all of its extensions.
type Features uint32

// The features, in the order of Profiles and then Extensions.
const (
	ProInt Features = 1 << iota
	ProFP
	ExtInt16
	ExtInt4
	ExtBF16
	ExtFP8E4M3
	ExtFP8E5M2
	ExtFFT
	ExtVariable
	ExtControlFlow
	ExtDoubleRound
	ExtInexactRound
	ExtDynamic
	ExtMXFP
	ExtInt64
	ExtShape
	Draft // version 1.1 of the specification

	AllProfiles   = ProInt | ProFP
	AllExtensions = (Draft - 1) &^ AllProfiles

	DraftExtensions = ExtMXFP | ExtInt64 | ExtShape
	intExtensions   = ExtInt16 | ExtInt4 | ExtDoubleRound | ExtInexactRound
	fpExtensions    = ExtBF16 | ExtFP8E4M3 | ExtFP8E5M2 | ExtFFT | ExtMXFP
)

var featureNames = slices.Concat(Profiles, Extensions)

// FeaturesNamed returns the set with the given names. Others are passed over.
func FeaturesNamed(names ...string) (set Features) {
	for _, name := range names {
		if i := slices.Index(featureNames, name); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

// Each yields the members of f, one at a time.
func (f Features) Each(yield func(Features) bool) {
	for f != 0 && yield(f&-f) {
		f &= f - 1
	}
}

// Names returns the names of the profiles and extensions in f.
func (f Features) Names() (names []string) {
	for member := range (f &^ Draft).Each {
		names = append(names, featureNames[bits.TrailingZeros32(uint32(member))])
	}
	return names
}

func (f Features) String() string { return strings.Join(f.Names(), ", ") }

// Partners returns the profiles of which an extension needs one.
func (f Features) Partners() Features {
	switch {
	case f&intExtensions != 0:
		return ProInt
	case f&fpExtensions != 0:
		return ProFP
	default:
		return AllProfiles
	}
}
