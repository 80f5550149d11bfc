// RUN: tosa-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: tosa-opt --allow-unregistered-dialect %s | tosa-opt --allow-unregistered-dialect | FileCheck %s

#pair = [1, 2.5]
"test.numbers"() {a = 255 : i8, b = 255 : ui8, c = -0x10, d = 1 : i1, e = 3 : index, f = 1.0, g = 0x7FC00000 : f32, h = 170141183460469231731687303715884105727 : i128} : () -> ()
"test.text"() {plain = "a\tb\"é\\", "odd name", typed = "x" : i32, symbol = @"a b"::@c, nothing = unit} : () -> ()
"test.lists"() {alias = #pair, mixed = [[], [1 : i32, f32, {k = [true]}], 0x7FF0000000000000 : f64], dense = array<i16: -1, 2>, empty = array<f32>, floats = array<f64: 0.5>} : () -> ()
"test.dense"() {list = dense<[[1, -2], [3, 4]]> : tensor<2x2xi8>, same = dense<[7.0, 7.0]> : vector<2xf16>, none = dense<> : tensor<0xi8>, scalar = dense<1> : tensor<ui4>} : () -> ()
"test.hex"() {floats = dense<"0x0000803f000000C0"> : tensor<2xf32>, splat = dense<"0x2A00"> : tensor<900xi16>, bits = dense<"0x0501"> : tensor<9xi1>, wide = dense<"0xFFFFFFFFFFFF010000000000"> : tensor<2xi48>} : () -> ()
"test.text_elements"() {pairs = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>, words = dense<["a","b"]> : tensor<2x!other.string>} : () -> ()
"test.sparse"() {some = sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>, none = sparse<> : tensor<4xf32>} : () -> ()
"test.resources"() {held = dense_resource<kernel> : tensor<2xi16>, gone = dense_resource<__elided__> : tensor<9xf32>} : () -> ()
"test.affine"() {map = affine_map<(i, j)[n] -> (1 + i * 2 + n, (j + 8) floordiv 4, -i, i - j * 3, i - (j + n), (i * 4) mod 2, j ceildiv n)>, set = affine_set<(i)[n] : (i <= n, i - 2 == 0)>} : () -> ()
"test.foreign"() <{mode = #other.mode<a, {b = "}"}>}> {tf.entry_function = {inputs = "x:0"}, bare = #other<fast>} : () -> ()
{-#
  dialect_resources: { builtin: { unused: "0x0400000000", kernel: "0x020000000100ff7f" } }
#-}

// CHECK: #map = affine_map<(d0, d1)[s0] -> (d0 * 2 + s0 + 1, d1 floordiv 4 + 2, -d0, d0 - d1 * 3, d0 - (d1 + s0), 0, d1 ceildiv s0)>
// CHECK-NEXT: #set = affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)>
// CHECK-NEXT: module {
// CHECK-NEXT:   "test.numbers"() {a = -1 : i8, b = 255 : ui8, c = -16 : i64, d = true, e = 3 : index, f = 1.000000e+00 : f64, g = 0x7FC00000 : f32, h = 170141183460469231731687303715884105727 : i128} : () -> ()
// CHECK-NEXT:   "test.text"() {nothing, "odd name", plain = "a\09b\22\C3\A9\\", symbol = @"a b"::@c, typed = "x" : i32} : () -> ()
// CHECK-NEXT{LITERAL}:   "test.lists"() {alias = [1, 2.500000e+00], dense = array<i16: -1, 2>, empty = array<f32>, floats = array<f64: 5.000000e-01>, mixed = [[], [1 : i32, f32, {k = [true]}], 0x7FF0000000000000 : f64]} : () -> ()
// CHECK-NEXT{LITERAL}:   "test.dense"() {list = dense<[[1, -2], [3, 4]]> : tensor<2x2xi8>, none = dense<> : tensor<0xi8>, same = dense<7.000000e+00> : vector<2xf16>, scalar = dense<1> : tensor<ui4>} : () -> ()
// CHECK-NEXT:   "test.hex"() {bits = dense<[true, false, true, false, false, false, false, false, true]> : tensor<9xi1>, floats = dense<[1.000000e+00, -2.000000e+00]> : tensor<2xf32>, splat = dense<42> : tensor<900xi16>, wide = dense<[-1, 1]> : tensor<2xi48>} : () -> ()
// CHECK-NEXT:   "test.text_elements"() {pairs = dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,-4.000000e+00)]> : tensor<2xcomplex<f32>>, words = dense<["a", "b"]> : tensor<2x!other.string>} : () -> ()
// CHECK-NEXT{LITERAL}:   "test.sparse"() {none = sparse<> : tensor<4xf32>, some = sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>} : () -> ()
// CHECK-NEXT:   "test.resources"() {gone = dense_resource<__elided__> : tensor<9xf32>, held = dense_resource<kernel> : tensor<2xi16>} : () -> ()
// CHECK-NEXT:   "test.affine"() {map = #map, set = #set} : () -> ()
// CHECK-NEXT:   "test.foreign"() <{mode = #other.mode<a, {b = "}"}>}> {bare = #other.fast, tf.entry_function = {inputs = "x:0"}} : () -> ()
// CHECK-NEXT: }
// CHECK: {-#
// CHECK-NEXT:   dialect_resources: {
// CHECK-NEXT:     builtin: {
// CHECK-NEXT:       kernel: "0x020000000100FF7F"
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: #-}
