package quant

import (
	"fmt"

	"tosa-opt/internal/ir"
)

const anyName = "quant.any"

// IsAny reports whether the elements of t are `!quant.any`: quantized, with a scale that is not yet chosen.
func IsAny(t *ir.Type) bool { return t.Elem().Name() == anyName }

func init() { ir.DefineType(anyName, parseAny) }

// parseAny reads `<i8<-8:7>:f32>`, in which the range and the expressed type are optional.
func parseAny(r ir.Reader) *ir.Type {
	r.Expect("<")
	u := parseStorage(r)
	body := u.opening()
	if r.Accept(":") {
		body = fmt.Appendf(body, ":%s", r.Type())
	}
	r.Expect(">")
	return ir.NewDialectType(anyName, string(body)+">", u.storage())
}
