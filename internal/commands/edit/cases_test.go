package edit_test

var (
	to22         = change{syntax: 22}
	canonicalize = change{pass: "canonicalize"}
)

var cases = []struct {
	name string
	change
	skipped int
	listing string
}{
	{"nothing to change", canonicalize, 0, `
#unused = affine_map<(i)->(i)>
func.func   @f( %x : i32 )->i32{ "func.return"(%x):(i32)->() }   // odd
`},
	{"a new name clashes with nothing, and comes above the comments", to22, 0, `
func.func @f(%shape: tensor<2x3xf32>) -> tensor<6xf32> {
	%a = "tosa.abs"( %shape ) : (tensor<2x3xf32>) -> tensor<2x3xf32>

+	%shape_1 = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
	// expected-remark @+1 {{flat}}
-	%flat = tosa.reshape %a {new_shape = array<i64: 6>}
+	%flat = tosa.reshape %a, %shape_1
-		: (tensor<2x3xf32>) -> tensor<6xf32> // end
+		: (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32> // end
	return %flat : tensor<6xf32>
}
`},
	{"an expectation follows its operation", to22, 0, `
-// expected-error@+2 {{from a pass}}
+// expected-error@+3 {{from a pass}}
func.func @f(%x: tensor<2x3xf32>) {
+  %shape = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
-  %0 = tosa.reshape %x {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
+  %0 = tosa.reshape %x, %shape : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
  return
}
`},
	{"a part that is invalid on purpose stays", canonicalize, 2, `
// expected-error @+1 {{undeclared}}
func.func @f() -> i32 { return %none : i32 }
// -----
func.func @dead(%x: i32) {
  // expected-error @+1 {{from a pass}}
  %0 = arith.addi %x, %x : i32
  return
}
// -----
func.func @valid(%x: i32) {
-  %0 = arith.addi %x, %x : i32
  return
}
`},
	{"an error that is an older spelling is not repaired", to22, 1, `
func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{expected 2 operands}}
  %0 = tosa.reshape %x {new_shape = array<i64: 2>} : (tensor<2xf32>) -> tensor<2xf32>
  return
}
`},
	{"aliases, numbers, locations and the order of attributes stay", to22, 0, `
!t = tensor<2xf32>
func.func @f() -> !t {
-  %c = "tosa.const"() <{value = dense<[1.0,  2.5]> : !t}> {z = 1, a = 0.5} : () -> !t loc(#w)
+  %c = "tosa.const"() <{values = dense<[1.0,  2.5]> : !t}> {z = 1, a = 0.5} : () -> !t loc(#w)
  return %c : !t loc(unknown)
}
#w = loc("weights")
`},
	{"the comments of an erased operation stay", canonicalize, 0, `
func.func @f(%x: i32) -> i32 {
  // before
-  %same = arith.andi %x, // inside
-                     %x : i32 // after
+  // inside
+  // after
-  "func.return"(%same) : (i32) -> ()
+  "func.return"(%x) : (i32) -> ()
}
`},
	{"a hoisted constant keeps its name unless that would clash", canonicalize, 0, `
func.func @f(%c: i1, %m: memref<i32>) {
+  %only = arith.constant 3 : i32
+  %k_1 = arith.constant 2 : i32
+  %k_2 = arith.constant 1 : i32
  scf.if %c {
-    %k = arith.constant 1 : i32 // one
-    memref.store %k, %m[] : memref<i32>
+    // one
+    memref.store %k_2, %m[] : memref<i32>
    scf.yield
  } else {
-    %k = arith.constant 2 : i32
-    %only = arith.constant 3 : i32
-    memref.store %k, %m[] : memref<i32>
+    memref.store %k_1, %m[] : memref<i32>
    memref.store %only, %m[] : memref<i32>
  }
  return
}
`},
	{"a default that is spelled out stays", canonicalize, 0, `
func.func @f(%x: f32) -> f32 {
-  %dead = arith.mulf %x, %x : f32
  %y = arith.addf %x, %x fastmath<none> : f32
  return %y : f32
}
// -----
!t = tensor<1x1x1x1xf32>
!v = tensor<1xf32>
func.func @g(%x: !t, %v: !v) -> !t {
-  %dead = tosa.abs %x : (!t) -> !t
  %y = tosa.conv2d %x, %x, %v, %v, %v {acc_type = f32, local_bound = false, pad = array<i64: 0, 0, 0, 0>,
         stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (!t, !t, !v, !v, !v) -> !t
  return %y : !t
}
`},
	{"a region that is emptied keeps its block", canonicalize, 0, `
"demo.holder"() ({
+^bb0:
-  %dead = arith.constant 1 : i32
}) : () -> ()
`},
	{"a lowered operation hands its name on", change{pass: "tosa-lower"}, 0, `
!t = tensor<2xf32>
#id = affine_map<(i) -> (i)>
func.func @f(%x: !t) -> !t {
+    %empty = tensor.empty() : !t
-    %y = tosa.exp %x : (!t) -> !t // grows
+    %y = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%x : !t) outs(%empty : !t) {
+    ^bb0(%in: f32, %out: f32):
+        %exp = math.exp %in : f32
+        linalg.yield %exp : f32
+    } -> !t // grows
    return %y : !t
}
`},
	{"a typed number does not stand for a bare one", change{pass: "tosa-lower"}, 0, `
!a = tensor<2x3xf32>
!b = tensor<4x3xf32>
func.func @f(%x: !a) -> !b {
-  %y = "tosa.concat"(%x, %x) {axis = 0 : i64} : (!a, !a) -> !b
+  %empty = tensor.empty() : !b
+  %inserted_slice = tensor.insert_slice %x into %empty[0, 0] [2, 3] [1, 1] : !a into !b
+  %y = tensor.insert_slice %x into %inserted_slice[2, 0] [2, 3] [1, 1] : !a into !b
  return %y : !b
}
`},
	{"a new region is indented from the line that opens it", change{pass: "tosa-lower"}, 0, `
func.func @f(%x: tensor<2x3xf32>) -> tensor<1x3xf32> {
-  %y = "tosa.reduce_sum"(%x) {axis = 0 : i64} : (tensor<2x3xf32>) -> tensor<1x3xf32>
+  %cst = arith.constant 0.000000e+00 : f32
+  %empty = tensor.empty() : tensor<3xf32>
+  %fill = linalg.fill ins(%cst : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
+  %reduced = linalg.reduce ins(%x : tensor<2x3xf32>) outs(%fill : tensor<3xf32>) dimensions = [0]
+    (%in: f32, %init: f32) {
+      %addf = arith.addf %in, %init : f32
+      linalg.yield %addf : f32
+    }
+  %y = tensor.expand_shape %reduced [[0, 1]] : tensor<3xf32> into tensor<1x3xf32>
  return %y : tensor<1x3xf32>
}
`},
	{"a module comes only if it has attributes, and the aliases stay outside", change{pass: "tosa-attach-target"}, 0, `
!a = i32
+!b = f32
+module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", ` +
		`level = "8k", profiles = [], extensions = []>} {
// first
func.func private @f(!a)
-!b = f32 // moves
+// moves
func.func private @g(!b)
+}
`},
	{"an older release gets its own forms", change{syntax: 14}, 0, `
-!t = tensor<2xf32>
+!t = type tensor<2xf32>
-func.func @f(%x: !t) -> !t {
+func @f(%x: !t) -> !t {
-  %y = tosa.exp %x : (!t) -> !t
+  %y = "tosa.exp"(%x) : (!t) -> !t
-  func.return %y : !t
+  return %y : !t
}
`},
	{"what comes to follow unknown text starts a line", canonicalize, 0, `
-acme.func(%x: f32) { %0 = math.exp %x : f32 return }
-acme.func(%x: f32) { acme.first %0 = math.exp %x : f32 acme.second }
-acme.func(%x: f32) { acme.first %0 = math.exp %x : f32 %1 = acme.second }
+acme.func(%x: f32) {
+  return }
+acme.func(%x: f32) { acme.first
+  acme.second }
+acme.func(%x: f32) { acme.first %1 = acme.second }
`},
	{"a form that reads as unknown is written as it is printed", change{syntax: 14}, 0, `
-!t = tensor<2xf32>
+!t = type tensor<2xf32>
acme.func @f(%x: !t) {
-  func.call  @f(%x) // why
-    : (!t) -> ()
-  %y = acme.copy %x : !t
-  func.return %y : !t
+  // why
+  call @f(%x) : (tensor<2xf32>) -> ()
+  %y = acme.copy %x : !t
+  return %y : tensor<2xf32>
}
`},
	{"unknown text keeps its comments and its layout between angles", canonicalize, 0, `
#same = affine_map<(d0) -> (d0)>
func.func @f(%x: f32) {
-  %dead = math.exp %x : f32
  acme.at loc(fused[#same, #undefined]) order<#same, // why!

      second>
  return
}
`},
	{"unknown text keeps its spaces around a new name", canonicalize, 0, `
func.func @f(%x: i32, %y: i32) {
-  %same = arith.andi %x, %x : i32
-  acme.use  %same  to  %y
+  acme.use  %x  to  %y
  return
}
`},
	{"the comment before a label stays one when the block above gets a new end", change{syntax: 14}, 0, `
acme.func @f {
-  cf.br ^next
+  br ^next
// the second block
^next:
  acme.end
}
`},
	{"a label that comes to follow unknown text starts a line", change{syntax: 14}, 0, `
-acme.func @f { cf.br ^next ^next: acme.end }
+acme.func @f {
+  br ^next
+^next:
+  acme.end }
`},
	{"a name that unknown text repeats is that of the next region", canonicalize, 0, `
acme.choice (%x: f32) reads %x {
-  %dead = math.exp %x : f32
  acme.use %x
} or (%y: f32) reads %y {
  acme.use %y
}
`},
	{"an operation that is left alone in unknown braces starts a line", canonicalize, 0, `
-acme.func {acme.first ^unreached: acme.second }
+acme.func {
+  acme.first }
`},
	{"a location with a space before its bracket stays one", change{syntax: 14}, 0, `
#here = loc("here")
-func.func @f() {
-  func.return loc (#here)
+func @f() {
+  return loc(#here)
}
`},
	{"so does one after unknown text, with its alias at any depth", change{syntax: 14}, 0, `
#here = loc("here")
-func.func @f() {
-  acme.end loc (fused[#here])
+func @f() {
+  acme.end loc(#here)
}
`},
	{"what looks like a type alias in unknown brackets stays", change{syntax: 14}, 0, `
-!a = i2
+!a = type i2
acme.op (
!b = f32)
`},
	{"only a blob that the edit leaves unused goes", canonicalize, 0, `
func.func @f() -> tensor<1xi8> {
-  %dead = arith.constant dense_resource<dead> : tensor<1xi8>
  %live = arith.constant dense_resource<live> : tensor<1xi8>
  return %live : tensor<1xi8>
}
{-#
  dialect_resources: { builtin: {
    spare: "0x0100000001",
-    live: "0x0100000002",
+    live: "0x0100000002"
-    dead: "0x0100000003"
  } }
#-}
`},
	{"a resource section goes with its last blob", change{syntax: 14}, 0, `
-func.func @f() -> tensor<1xi8> {
+func @f() -> tensor<1xi8> {
-  %c = arith.constant dense_resource<w> : tensor<1xi8>
+  %c = arith.constant dense<2> : tensor<1xi8>
  return %c : tensor<1xi8>
}
-{-#
-  dialect_resources: { builtin: {
-    // weights
-    w: "0x0100000002"
-  } }
-#-}
+// weights
`},
	{"only a location that the edit leaves unused goes", change{pass: "strip-debuginfo"}, 0, `
-#file = loc("private.py":1:2)
#shared = loc("shared")
-func.func @f(%x: i32 loc(#file)) {
+func.func @f(%x: i32) {
-  return loc(#fused)
+  return
}
-#inner = loc("inner") // why
-#fused = loc(fused[#inner, #shared])
+// why
#spare = loc("spare"(#shared))
`},
	{"an expectation follows its block argument", to22, 0, `
func.func @f(%x: tensor<2x3xf32>) {
  cf.br ^next(%x : tensor<2x3xf32>)
^next(%y: tensor<2x3xf32>):
+  %shape = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !tosa.shape<1>
-  %0 = tosa.reshape %y {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
+  %0 = tosa.reshape %y, %shape : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<6xf32>
-  // expected-note @-2 {{declared here}}
+  // expected-note @-3 {{declared here}}
  return
}
`},
}
