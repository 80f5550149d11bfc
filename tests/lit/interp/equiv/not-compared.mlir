// RUN: not tosa-opt --canonicalize --check-equivalence %s 2>&1 | FileCheck %s
// RUN: not tosa-opt equiv %s %s 2>&1 | FileCheck %s --check-prefix=FILES
// FILES: 0 tested equivalent, 0 different, 2 not compared

// A pass that changes nothing needs no test.
// RUN: tosa-opt --symbol-dce --check-equivalence %s

// CHECK: error: @never_defined was not compared after pass 'canonicalize': the original has no result for any input that was tried
// CHECK: note: 'tosa.intdiv' op is unpredictable: division by zero
func.func @never_defined(%a: tensor<2xi32>) -> tensor<2xi32> {
  %zero = tosa.sub %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %unused = tosa.intdiv %a, %zero : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %a : tensor<2xi32>
}

// CHECK: error: @opaque was not compared after pass 'canonicalize': the original cannot be run
func.func @opaque(%a: tensor<2xi32>) -> tensor<2xi32> {
  %unused = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  %r = tosa.custom %a {operator_name = "x", domain_name = "y", implementation_attrs = ""} : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
