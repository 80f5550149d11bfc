// DEFINE: %{run} = tosa-opt --cse --canonicalize --cse %s -o /dev/null
// RUN: %{run} --mlir-pass-statistics 2>&1 | FileCheck %s
// RUN: %{run} --mlir-pass-statistics --mlir-pass-statistics-display=list 2>&1 | FileCheck %s --check-prefix=LIST
// RUN: %{run} --mlir-timing --mlir-timing-display=tree 2>&1 | grep ' cse' | count 2
// RUN: %{run} --mlir-timing --mlir-timing-display=list 2>&1 | grep ' cse' | count 1
// RUN: %{run} --mlir-timing --mlir-output-format=json 2>&1 | FileCheck %s --check-prefix=JSON

// CHECK: ... Pass statistics report ...
// CHECK: cse
// CHECK-NEXT: (S) 5 ops-before
// CHECK-NEXT: (S) 4 ops-after
// CHECK-NEXT: canonicalize

// LIST: canonicalize
// LIST: cse
// LIST-NEXT: (S) 9 ops-before
// LIST-NEXT: (S) 8 ops-after
// LIST-NOT: cse

// JSON: [
// JSON-NEXT: {"wall": {"duration": {{[0-9.]+}}, "percentage": {{[0-9.]+}}}, "name": "Parser"},
// JSON: "name": "Total"}
// JSON-NEXT: ]
func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.exp %x : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.add %0, %1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
