package parser

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/participle/v2/lexer"
)

// Each N becomes a number. Texts of one pattern share a skeleton, and must get the tree that the grammar gives them.
func TestSkeletonsGiveTheTreeOfTheGrammar(t *testing.T) {
	patterns := []string{
		`tensor<Nx?xNx!quant.uniform<i8:f32, N.5:-N>, "sN">`, `memref<Nxf32, strided<[N, ?], offset: -N>, N>`,
		`affine_map<(d0)[s0] -> (d0 * N + s0 floordiv N, -(N))>`, `affine_set<(d0) : (d0 - N >= N)>`,
		`[-N.0 : f32, N, {a = @sN::@tN, "kN" = dense<[N, N]> : vector<2xi8>}, array<i32: N>, loc("f":N:N)]`,
		`distinct[N]<#a.b<N>>`, `(tuple<>, complex<f32>) -> tensor<Nxi1>`, `tensor<Nx>`, `[N N]`,
		"[" + strings.Repeat("N, ", 126) + "N]", "[" + strings.Repeat("N, ", 127) + "N]",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		for _, text := range patterns {
			for strings.Contains(text, "N") {
				text = strings.Replace(text, "N", fmt.Sprint(random.IntN(1<<random.IntN(20))), 1)
			}
			start := random.IntN(4)
			stream := func() lexer.Lexer {
				return &tokenStream{scanner: scanner{text: strings.Repeat(" ", start) + text, pos: start}}
			}
			tokens, _ := lexer.ConsumeAll(stream())
			want, wantErr := attrGrammar.ParseTokens(tokens, "attribute")
			got, gotErr := attrGrammar.Parse(stream(), "attribute")
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(gotErr, wantErr) {
				t.Fatalf("%s: got %+v and %v, want %+v and %v", text, got, gotErr, want, wantErr)
			}
		}
	}
}
