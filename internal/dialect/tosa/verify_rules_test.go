package tosa_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "tosa-opt/internal/dialect/builtin"
	_ "tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/support/diag"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func definitions() []*ir.OpDef { return slices.Collect(tosa.Operators(0)) }

func TestEveryOperationIsDefined(t *testing.T) {
	if got := len(slices.DeleteFunc(definitions(), func(def *ir.OpDef) bool {
		return tosa.OperatorOf(def).Since > 22
	})); got != 94 {
		t.Errorf("%d operations, want the 94 of LLVM 22", got)
	}
}

var (
	smallNumber = rapid.Int64Range(-2, 5)
	anyType     = rapid.Custom(func(t *rapid.T) *ir.Type {
		elem := rapid.SampledFrom([]*ir.Type{ir.I1, ir.I8, ir.I32, ir.F32, tosa.MXInt8}).Draw(t, "element")
		shape := rapid.SliceOfN(rapid.SampledFrom([]int64{ir.Dynamic, 0, 1, 2, 32}), 0, 5).Draw(t, "shape")
		ranked := ir.Tensor(shape, elem)
		return rapid.SampledFrom([]*ir.Type{ranked, ranked, ranked, ir.Unranked(ir.TensorType, elem),
			tosa.ShapeType(len(shape)), elem}).Draw(t, "type")
	})
)

func drawOperand(t *rapid.T, b *ir.Builder) *ir.Value {
	switch typ := anyType.Draw(t, "operand"); {
	case tosa.IsShapeType(typ):
		return tosa.NewConstShape(b,
			rapid.SliceOfN(smallNumber, tosa.ShapeRank(typ), tosa.ShapeRank(typ)).Draw(t, "sizes"))
	case typ.IsStatic() && typ.Elem().IsNumber():
		return tosa.NewConst(b, ir.Splat(typ, uint64(smallNumber.Draw(t, "splat"))))
	default:
		return ir.Placeholder(typ)
	}
}

func drawAttr(t *rapid.T, slot ir.AttrSlot) *ir.Attr {
	numbers := rapid.SliceOfN(smallNumber, 6, 6).Draw(t, slot.Name)
	candidates := []*ir.Attr{
		ir.True, ir.False, ir.String("v"), ir.TypeOf(ir.F32), ir.Float(ir.F32, 1), tosa.AxisAttr(int(numbers[0])),
		tosa.IgnoreNaN, tosa.Bilinear, tosa.DoubleRound, tosa.BlockSize.Case("BLOCK_SIZE_32"),
	}
	for n := range len(numbers) + 1 {
		candidates = append(candidates, ir.Array(ir.I32, numbers[:n]),
			ir.Array(ir.I64, numbers[:n]), tosa.ShapeAttr(numbers[:n]))
	}
	candidates = slices.DeleteFunc(candidates, func(a *ir.Attr) bool { return slot.Kind != nil && !slot.Kind.Holds(a) })
	return rapid.SampledFrom(candidates).Draw(t, slot.Name)
}

// A release may waive any rule, and the types of operands too, so no rule may rely on another.
func TestEachRuleIsSafeOnItsOwn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var b ir.Builder
		for _, def := range definitions() {
			var parts ir.OperationState
			for _, slot := range def.Operands {
				count := 1
				if slot.Arity == ir.Variadic {
					count = rapid.IntRange(0, 3).Draw(t, "count")
				}
				for range count {
					parts.Operands = append(parts.Operands, drawOperand(t, &b))
				}
			}
			parts.Types = rapid.SliceOfN(anyType, len(def.Results), len(def.Results)).Draw(t, "results")
			for _, slot := range def.Attrs {
				parts.Set(slot.Name, drawAttr(t, slot))
			}
			op := b.Create(def, parts)
			for _, rule := range def.Rules {
				if err := rule.Check(op); err != nil && strings.Contains(err.Error(), "%!") {
					t.Fatalf("rule %s has a malformed message: %v", rule.Name, err)
				}
			}
		}
	})
}

const commonOperations = `
func.func @f(%image: tensor<1x4x4x2xi8>, %weights: tensor<2x1x1x2xi8>, %bias: tensor<2xi32>, %m: tensor<1x4x4xf32>, %row: tensor<1x1x4xf32>, %at: tensor<1x4xi32>) {
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %wide = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %ones = tosa.const_shape {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat = tosa.const_shape {values = dense<16> : tensor<1xindex>} : () -> !tosa.shape<1>
  %edges = tosa.const_shape {values = dense<1> : tensor<6xindex>} : () -> !tosa.shape<6>
  %0 = tosa.conv2d %image, %weights, %bias, %zp, %zp {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
    : (tensor<1x4x4x2xi8>, tensor<2x1x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x4x4x2xi32>
  %1 = tosa.rescale %0, %wide, %zp, %wide, %zp {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
    : (tensor<1x4x4x2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x4x4x2xi8>
  %2 = tosa.max_pool2d %1 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x4x4x2xi8>) -> tensor<1x2x2x2xi8>
  %3 = tosa.add %m, %row : (tensor<1x4x4xf32>, tensor<1x1x4xf32>) -> tensor<1x4x4xf32>
  %4 = tosa.mul %m, %row, %zp : (tensor<1x4x4xf32>, tensor<1x1x4xf32>, tensor<1xi8>) -> tensor<1x4x4xf32>
  %5 = tosa.clamp %m {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %6 = tosa.matmul %m, %m, %zero, %zero : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
  %7 = tosa.reduce_sum %m {axis = 1 : i32} : (tensor<1x4x4xf32>) -> tensor<1x1x4xf32>
  %8 = tosa.argmax %m {axis = 1 : i32} : (tensor<1x4x4xf32>) -> tensor<1x4xi32>
  %9 = tosa.concat %m, %row {axis = 1 : i32} : (tensor<1x4x4xf32>, tensor<1x1x4xf32>) -> tensor<1x5x4xf32>
  %10 = tosa.reshape %m, %flat : (tensor<1x4x4xf32>, !tosa.shape<1>) -> tensor<16xf32>
  %12 = tosa.tile %m, %ones : (tensor<1x4x4xf32>, !tosa.shape<3>) -> tensor<1x4x4xf32>
  %13 = tosa.pad %m, %edges, %zero : (tensor<1x4x4xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<3x6x6xf32>
  %11 = tosa.slice %13, %ones, %ones : (tensor<3x6x6xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<1x1x1xf32>
  %14 = tosa.transpose %m {perms = array<i32: 2, 0, 1>} : (tensor<1x4x4xf32>) -> tensor<4x1x4xf32>
  %15 = tosa.gather %m, %at : (tensor<1x4x4xf32>, tensor<1x4xi32>) -> tensor<1x4x4xf32>
  return
}`

// The verifier runs after every pass.
func TestRulesThatHoldAllocateNothing(t *testing.T) {
	module, err := parser.Parse((&diag.Source{Text: commonOperations}).Whole(), parser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for op := range module.Nested() {
		for _, rule := range op.Def.Rules {
			if count := testing.AllocsPerRun(1, func() { err = rule.Check(op) }); count > 0 || err != nil {
				t.Errorf("%s, rule %s: %v allocations, error %v", op.Name(), rule.Name, count, err)
			}
		}
	}
}
