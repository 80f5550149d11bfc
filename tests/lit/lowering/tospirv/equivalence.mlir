// RUN: tosa-opt %s --math-to-spirv --convert-arith-to-spirv --convert-cf-to-spirv --convert-func-to-spirv \
// RUN:   --reconcile-unrealized-casts --check-equivalence 2>&1 | FileCheck %s --implicit-check-not=warning --implicit-check-not="= arith."

// CHECK: spirv.func @bytes
func.func @bytes(%a: vector<3xi8>, %b: vector<3xi8>) -> vector<3xf32> {
  %0 = arith.muli %a, %b : vector<3xi8>
  %1 = arith.maxsi %0, %a : vector<3xi8>
  %low, %high = arith.mulsi_extended %1, %b : vector<3xi8>
  %2 = math.ctlz %high : vector<3xi8>
  %3 = arith.subi %low, %2 : vector<3xi8>
  %4 = arith.sitofp %3 : vector<3xi8> to vector<3xf32>
  return %4 : vector<3xf32>
}

// CHECK: spirv.func @words
func.func @words(%a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> {
  %low, %high = arith.mului_extended %a, %b : vector<2xi32>
  %sum, %carry = arith.addui_extended %low, %high : vector<2xi32>, vector<2xi1>
  %0 = arith.select %carry, %a, %sum : vector<2xi1>, vector<2xi32>
  return %0 : vector<2xi32>
}

// CHECK: spirv.func @branches
func.func @branches(%x: vector<4xf32>, %a: vector<2xi32>, %n: i16) -> vector<4xf32> {
  %unused = call @words(%a, %a) : (vector<2xi32>, vector<2xi32>) -> vector<2xi32>
  %zero = arith.constant 0 : i16
  %negative = arith.cmpi slt, %n, %zero : i16
  cf.cond_br %negative, ^round, ^done(%x : vector<4xf32>)
^round:
  %0 = math.round %x : vector<4xf32>
  cf.br ^done(%0 : vector<4xf32>)
^done(%result: vector<4xf32>):
  return %result : vector<4xf32>
}
