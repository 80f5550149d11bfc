package parser

import "tosa-opt/internal/support/diag"

// The limits on input, which keep bad input from exhausting the stack, the memory or the user's patience.
// The binary formats keep the exported ones too, so that what they read can be printed and read again.
const (
	// MaxIntegerWidth is MLIR's.
	MaxIntegerWidth = 1<<24 - 1
	// MaxNesting is how deep regions, and the brackets of a type or an attribute, may nest.
	MaxNesting = 1000
	// MaxRank bounds the work of lowerings, which make a type or a map for each axis.
	MaxRank = 128
	// maxAffineOperands bounds an expression, each of whose nodes keeps its own text.
	maxAffineOperands = 1000
	// maxOpaqueResults bounds `%name:count` where no list of types has to match the count.
	maxOpaqueResults = 1 << 12
	// maxTokens bounds what the grammar sees at once, since it takes a kilobyte for each.
	maxTokens = 1_000_000
	// MaxText is the length in bytes to which aliases may expand one type or attribute, weights aside.
	MaxText = 16 << 20
	// maxTotalText is how far they may expand all types and attributes together, beyond the size of the input.
	maxTotalText = 512 << 20
)

// nest counts one more level of recursion, and returns the function that leaves it.
func (p *parser) nest() (leave func()) {
	p.descend()
	return func() { p.depth-- }
}

func (p *parser) descend() {
	p.depth++
	if p.depth > MaxNesting {
		p.Failf(p.Pos(), "regions, types or attributes are nested more than %d deep", MaxNesting)
	}
}

func (p *parser) limitText(pos diag.Pos, size int) {
	if size > MaxText {
		p.Failf(pos, "this expands to more than %d MiB of text", MaxText>>20)
	}
}

// spendText accounts for a type or an attribute, each of which keeps its own text, and is printed at each use.
// What aliases make much longer than its source is never cached, so that each use is counted.
func (p *parser) spendText(pos diag.Pos, size int) {
	p.limitText(pos, size)
	p.spent += size
	if p.spent > maxTotalText+len(p.text) {
		p.Failf(pos, "the types and attributes up to here expand to more than %d MiB of text", maxTotalText>>20)
	}
}
