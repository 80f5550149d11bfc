// Each encoding of a builtin attribute, type and location, and operations that tosa-opt does not define.
module @outer attributes {demo.flag} {
  "demo.numbers"() {
    bool = true, byte = -1 : i8, nibble = -8 : i4, unsigned = 255 : ui8, short = -2 : si16, least = -9223372036854775808, index = -5 : index,
    wide = -2 : i128, huge = 36893488147419103232 : ui100, half = 1.5 : f16, brain = -0.0 : bf16, nan = 0x7FC00001 : f32, double = 1.0e300,
    tiny = 0.5 : f8E4M3FN, tf = 1.0 : tf32, quad = 0x7FFF0000000000000000000000000000 : f128
  } : () -> () loc(unknown)
  "demo.words"() {
    text = "a\00b\"", typed = "x" : i32, empty = "", flat = @a, nested = @a::@b::@"c d", type = i1, list = [1, [], {a}], "odd key" = unit,
    map = affine_map<(d0)[s0] -> (d0 + s0)>, foreign = #demo.thing<"x", 3>,
    one = distinct[0]<>, other = distinct[1]<[1]>, same = distinct[0]<>
  } : () -> () loc("file.py":3:4)
  "demo.arrays"() {
    bools = array<i1: true, false>, bytes = array<i8: -128, 127>, floats = array<f32: 1.5, -2.0>, none = array<i64>
  } : () -> () loc("file.py":3:4 to 5:6)
  "demo.constants"() {
    all = dense<true> : tensor<20xi1>, eight = dense<[true, false, false, false, false, false, false, true]> : tensor<8xi1>,
    nine = dense<[true, true, true, true, true, true, true, true, false]> : tensor<9xi1>, one = dense<true> : tensor<i1>,
    nibbles = dense<[-8, 7]> : tensor<2xi4>, wide = dense<[-1, 1]> : tensor<2xi48>, indices = dense<[1, -2]> : vector<2xindex>,
    splat = dense<2.0> : tensor<1000000x1000000xf32>, empty = dense<> : tensor<0x3xf32>, tf = dense<[1.0, -2.0]> : tensor<2xtf32>,
    complex = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>, pair = dense<(1, 2)> : tensor<3xcomplex<i8>>,
    long = dense<[-1, 5]> : tensor<2xi128>, strings = dense<[["a"], ["b"]]> : tensor<2x1x!demo.string>, same = dense<"a"> : tensor<2x!demo.string>,
    sparse = sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi32>, zeros = sparse<> : tensor<4xf32>,
    held = dense_resource<held> : tensor<2xi16>, absent = dense_resource<absent> : tensor<2xi16>, elided = dense_resource<__elided__> : tensor<9xf32>
  } : () -> () loc(callsite("callee"("file.py":1:2 to :9) at fused["a", "b"]))
  %types:2 = "demo.types"() {
    a = none, b = f80, c = complex<i8>, d = tuple<i1, tuple<>>, e = (f32) -> (), f = tensor<*xf64>, g = tensor<?x0xi1, "encoding">,
    h = memref<2x?xf32>, i = memref<2xf32, strided<[2], offset: ?>, 3>, j = memref<*xi8>, k = memref<*xi8, 1>, l = vector<[2]x3xf32>, m = !demo.type<x>
  } : () -> (i32, i32) loc(fused<"why">["a", "b"])
  "demo.graph"() <{own = 1}> ({
    %a = "demo.node"(%b, %types#1) : (i32, i32) -> i32 loc("a")
    %b = "demo.node"(%a, %b) <[1, 2]> : (i32, i32) -> i32 loc("b")
  }, {}) {other = 2} : () -> () loc("graph")
  %size = "gpu.thread_id"() <{dimension = #gpu<dim y>}> {other} : () -> index loc("known to MLIR")
  %token = "async.execute"(%dependency) <{operandSegmentSizes = array<i32: 1, 0>}> ({
    "async.yield"() : () -> () loc("yield")
  }) : (!async.token) -> !async.token loc("segments")
  %dependency = "demo.token"() : () -> !async.token loc("token")
} loc("module")

{-#
  dialect_resources: { builtin: { held: "0x020000000100FFFF" } },
  external_resources: { tool: { blob: "0x08000000AB", yes: true, no: false, "odd key": "a\22b" } }
#-}
