package parser

import (
	"encoding/binary"
	"sync"

	"tosa-opt/internal/hextext"
	"tosa-opt/internal/ir"
)

// resourceTable holds the blobs of a file, for all the parsers that work on it.
type resourceTable struct {
	mu     sync.Mutex
	byName map[string]*ir.Resource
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
func (p *parser) entryKey() string {
	if p.peek() == '"' {
		return p.Quoted()
	}
	return p.Keyword()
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
			pos, owner := p.Pos(), p.Keyword()
			p.Expect(":")
			switch {
			case section == "external_resources" && p.peek() == '{':
				// These are notes for other tools, such as a crash reproducer's pipeline; no operation refers to them.
				p.advance(p.bracketsEnd(p.pos))
			case owner == "builtin":
				p.List("{", "}", p.blob)
			default:
				p.Failf(pos, "resources of dialect '%s' are not supported", owner)
			}
		})
	})
}

func (p *parser) blob() {
	const alignmentDigits = 8
	name := p.entryKey()
	p.Expect(":")
	pos := p.Pos()
	digits, ok := p.acceptHex()
	if !ok || len(digits) < alignmentDigits {
		p.Failf(pos, "expected hex string blob for key '%s' to encode alignment in first 4 bytes", name)
	}
	if resource := p.resources.named(name); resource != ir.Elided {
		resource.Alignment = binary.LittleEndian.Uint32(hextext.Decode(digits[:alignmentDigits]))
		resource.SetHex(digits[alignmentDigits:])
	}
}
