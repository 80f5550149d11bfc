// RUN: tosa-opt --mlir-print-debuginfo < %s | FileCheck %s
// RUN: tosa-opt --mlir-print-debuginfo --mlir-print-local-scope < %s | FileCheck %s --check-prefix=LOCAL
// RUN: tosa-opt --mlir-print-debuginfo --strip-debuginfo < %s | FileCheck %s --check-prefix=STRIPPED

#input = loc("input")
func.func @f(%a: f32 loc(#input), %b: f32) -> f32 {
  %0 = arith.addf %a, %b : f32 loc(fused<"why">[#input, callsite("model.py":3:4 at "layer"("net.py":7:1 to :9))])
  %1 = arith.negf %0 : f32 loc(#later)
  return %1 : f32
}
#later = loc(fused[#input, unknown, "net.py":1:2 to 3:4])

// CHECK: #loc2 = loc("input")
// CHECK-NEXT: #loc3 = loc("<stdin>":6:35)
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: f32 loc("input"), %arg1: f32 loc("<stdin>":6:35)) -> f32 {
// CHECK-NEXT:     %0 = arith.addf %arg0, %arg1 : f32 loc(#loc11)
// CHECK-NEXT:     %1 = arith.negf %0 : f32 loc(#loc9)
// CHECK-NEXT:     return %1 : f32 loc(#loc7)
// CHECK-NEXT:   } loc(#loc1)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc("<stdin>":0:0)
// CHECK-NEXT: #loc1 = loc("<stdin>":6:1)
// CHECK-NEXT: #loc4 = loc("model.py":3:4)
// CHECK-NEXT: #loc5 = loc("net.py":7:1 to :9)
// CHECK-NEXT: #loc6 = loc("net.py":1:2 to 3:4)
// CHECK-NEXT: #loc7 = loc("<stdin>":9:3)
// CHECK-NEXT: #loc8 = loc("layer"(#loc5))
// CHECK-NEXT: #loc9 = loc(fused[#loc2, #loc6])
// CHECK-NEXT: #loc10 = loc(callsite(#loc4 at #loc8))
// CHECK-NEXT: #loc11 = loc(fused<"why">[#loc2, #loc10])

// LOCAL: module {
// LOCAL-NEXT:   func.func @f(%arg0: f32 loc("input"), %arg1: f32 loc("<stdin>":6:35)) -> f32 {
// LOCAL-NEXT:     %0 = arith.addf %arg0, %arg1 : f32 loc(fused<"why">["input", callsite("model.py":3:4 at "layer"("net.py":7:1 to :9))])
// LOCAL-NEXT:     %1 = arith.negf %0 : f32 loc(fused["input", "net.py":1:2 to 3:4])
// LOCAL-NEXT:     return %1 : f32 loc("<stdin>":9:3)
// LOCAL-NEXT:   } loc("<stdin>":6:1)
// LOCAL-NEXT: } loc("<stdin>":0:0)

// STRIPPED: #loc = loc(unknown)
// STRIPPED-NEXT: module {
// STRIPPED-NEXT:   func.func @f(%arg0: f32 loc(unknown), %arg1: f32 loc(unknown)) -> f32 {
// STRIPPED-NEXT:     %0 = arith.addf %arg0, %arg1 : f32 loc(#loc)
// STRIPPED-NEXT:     %1 = arith.negf %0 : f32 loc(#loc)
// STRIPPED-NEXT:     return %1 : f32 loc(#loc)
// STRIPPED-NEXT:   } loc(#loc)
// STRIPPED-NEXT: } loc(#loc)
