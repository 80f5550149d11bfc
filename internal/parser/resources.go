package parser

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/hextext"
)

// resourceTable holds the blobs of a file, for all the parsers that work on it.
type resourceTable struct {
	mu          sync.Mutex
	byName      map[string]*ir.Resource
	trailer     ir.Trailer
	isMentioned map[*ir.Resource]bool
}

func newResourceTable() *resourceTable {
	return &resourceTable{byName: map[string]*ir.Resource{}, isMentioned: map[*ir.Resource]bool{}}
}

// named returns the blob with the given name. Its data comes at the end of the file.
func (t *resourceTable) named(name string) *ir.Resource {
	if name == ir.Elided.Name {
		return ir.Elided
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byName[name] == nil {
		t.byName[name] = &ir.Resource{Name: name}
	}
	return t.byName[name]
}

// entryKey reads a name, bare or quoted.
func (s *scanner) entryKey() string {
	if s.peek() == '"' {
		return s.Quoted()
	}
	return s.Keyword()
}

// fileMetadata reads `{-# dialect_resources: { builtin: { name: "0x..." } } #-}`.
func (p *parser) fileMetadata() {
	p.List("{-#", "#-}", func() {
		pos, section := p.Pos(), p.Keyword()
		if section != "dialect_resources" && section != "external_resources" {
			p.Failf(pos, "unknown key '%s' in file metadata dictionary", section)
		}
		p.Expect(":")
		p.List("{", "}", func() {
			owner, trailer := p.Keyword(), &p.resources.trailer
			p.Expect(":")
			switch {
			case section == "external_resources":
				trailer.External = append(trailer.External, p.carriedResources(owner))
			case owner == "builtin":
				p.List("{", "}", p.blob)
			default:
				trailer.Dialects = append(trailer.Dialects, p.carriedResources(owner))
			}
		})
	})
}

// carriedResources reads `{key: value, ...}` for an owner that is not known.
func (p *parser) carriedResources(owner string) ir.ResourceGroup {
	group := ir.ResourceGroup{Owner: owner}
	p.List("{", "}", func() {
		key := p.entryKey()
		p.Expect(":")
		end := p.identEnd(p.pos)
		if p.peek() == '"' {
			end = p.stringEnd(p.pos)
		} else if !p.At("true") && !p.At("false") {
			p.failHere("expected a string, true or false for key '%s'", key)
		}
		group.Entries = append(group.Entries, ir.ResourceEntry{Key: key, Value: p.take(end)})
	})
	return group
}

func (p *parser) blob() {
	const alignmentDigits = 2 * ir.AlignmentBytes
	name := p.entryKey()
	p.Expect(":")
	pos := p.Pos()
	digits, ok := p.acceptHex()
	if !ok || len(digits) < alignmentDigits {
		p.Expectedf(pos, "hex string blob for key '%s' to encode alignment in first 4 bytes", name)
	}
	alignment := binary.LittleEndian.Uint32(hextext.Decode(digits[:alignmentDigits]))
	if bits.OnesCount32(alignment) != 1 {
		p.Expectedf(pos, "hex string blob for key '%s' to encode alignment in first 4 bytes, "+
			"but got non-power-of-2 value: %d", name, alignment)
	}
	if resource := p.resources.named(name); resource != ir.Elided {
		resource.Alignment = alignment
		resource.SetHex(digits[alignmentDigits:])
	}
}
