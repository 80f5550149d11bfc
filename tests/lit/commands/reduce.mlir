// Every candidate is valid TOSA, so a test of that never fails.
// DEFINE: %{valid} = tosa-opt --tosa-validate=strict-op-spec-alignment "$1" >/dev/null || touch %t.invalid;
// RUN: tosa-opt reduce --test='%{valid} grep -q tosa.conv2d "$1"' %s 2>%t.said | FileCheck %s --implicit-check-not=tosa.
// RUN: test ! -e %t.invalid
// RUN: FileCheck %s --check-prefix=SAID <%t.said
// The zero points stay constants, and are one.
// CHECK:      func.func @main(%arg0: tensor<{{.*}}, %arg1: tensor<{{.*}}, %arg2: tensor<{{[^%]*}}) -> tensor<1x1x1x2xi32> {
// CHECK-NEXT:   %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}>
// CHECK-NEXT:   tosa.conv2d %{{.*}}, %0, %0 {{.*}} loc("conv")
// SAID: tosa-opt: operations: 13 before, 2 after; calls of the test: {{[0-9]+$}}

// A shift of 0 or 1 would break a REQUIRE.
// RUN: tosa-opt reduce --test='%{valid} grep -q tosa.rescale "$1"' %s | FileCheck %s --check-prefix=RESCALE
// RUN: test ! -e %t.invalid
// RESCALE: dense<31> : tensor<2xi8>

// A test that gives the inputs itself allows no new arguments, so layers are bypassed and dropped from the end.
// RUN: tosa-opt reduce --test='tosa-opt run "$1" --input=1x1x1x2xi8=-128,5 | grep -q "\[127, -6\]"' %s | FileCheck %s --check-prefix=INPUT --implicit-check-not=tosa.
// INPUT: func.func @main(%arg0: tensor<1x1x1x2xi8> {ml_program.identifier = "x"})
// INPUT-NEXT: tosa.bitwise_not %arg0
// RUN: tosa-opt reduce --test='tosa-opt run "$1" --input=1x1x1x2xi8=-128,5 | grep -q "\[100, -6\]"' %s | FileCheck %s --check-prefix=BYPASS --implicit-check-not=tosa.
// BYPASS: tosa.bitwise_not %arg0
// BYPASS-NEXT: tosa.clamp %0

// Of a constant, only the elements that matter stay.
// RUN: tosa-opt reduce --test='grep -q "\[7, 9\]" "$1"' %s | FileCheck %s --check-prefix=ELEMENTS --implicit-check-not=tosa.
// ELEMENTS: "tosa.const"() <{values = dense<{{\[+}}0, 0{{\]+}}, {{\[+}}7, 9{{\]+}}>

// Candidates have the format and the release of the input. The result is text.
// RUN: tosa-opt --syntax=llvm16 %s | tosa-opt reduce --test='grep -q "quantization_info" "$1"' | FileCheck %s --check-prefix=OLD
// RUN: tosa-opt --syntax=llvm19 --emit-bytecode %s \
// RUN:   | tosa-opt reduce --test='[[ $1 = *.mlirbc ]] && grep -q MLIR19 "$1" && tosa-opt "$1" | grep -q conv2d' | FileCheck %s --check-prefix=OLD
// OLD: tosa.conv2d{{.*}}quantization_info
// RUN: tosa-opt --emit-flatbuffer %s \
// RUN:   | tosa-opt reduce --test='[[ $1 = *.tosa ]] && tosa-opt "$1" | grep -q clamp' --emit-flatbuffer -o %t.tosa
// RUN: tosa-opt info %t.tosa | FileCheck %s --check-prefix=FLAT
// FLAT: TOSA flatbuffer
// FLAT: operations: 1
// FLAT-NEXT: tosa.clamp 1

// RUN: not tosa-opt reduce --test='echo no luck; exit 3' %s -o %t.none 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: test ! -e %t.none
// FAILS: error: the original does not pass the test, {{.*}}: exit status 3
// FAILS-NEXT: no luck
// RUN: not tosa-opt reduce --test='grep -q %%weights "$1"' %s 2>&1 | FileCheck %s --check-prefix=SPELLING
// SPELLING: error: the test passes on the original, but not once that is written again
// RUN: not tosa-opt reduce --test='sleep 600' --timeout=1 %s 2>&1 | FileCheck %s --check-prefix=SLOW
// SLOW: error: the original does not pass the test, {{.*}}: stopped after 1s
// RUN: tosa-opt reduce --test=true %s 2>&1 | FileCheck %s --check-prefix=BLIND
// BLIND: warning: the test passes on an empty module
// RUN: not tosa-opt reduce %s 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: --test is missing
// RUN: not tosa-opt reduce --test='touch %t.called' %s -o %t.folder/out.mlir 2>&1 | FileCheck %s --check-prefix=NOWHERE
// RUN: test ! -e %t.called
// NOWHERE: error: cannot write {{.*}}out.mlir
func.func @main(%x: tensor<1x1x1x2xi8> {ml_program.identifier = "x"}) -> (tensor<1x1x1x2xi8>, tensor<1x1x1x2xi8>, tensor<1x1x1x2xi8>) {
  %weights = "tosa.const"() <{values = dense<[[[[3, 5]]], [[[7, 9]]]]> : tensor<2x1x1x2xi8>}> : () -> tensor<2x1x1x2xi8>
  %bias = "tosa.const"() <{values = dense<[10, 20]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %zp = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wide_zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %multiplier = "tosa.const"() <{values = dense<[1073741824, 1500000000]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<[31, 36]> : tensor<2xi8>}> : () -> tensor<2xi8>
  %0 = tosa.bitwise_not %x : (tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xi8>
  %1 = tosa.identity %0 : (tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xi8>
  %2 = tosa.clamp %1 {min_val = -100 : i8, max_val = 100 : i8} : (tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xi8>
  %3 = tosa.conv2d %2, %weights, %bias, %zp, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x1x1x2xi8>, tensor<2x1x1x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x2xi32> loc("conv")
  %4 = tosa.rescale %3, %multiplier, %shift, %wide_zero, %zp {input_unsigned = false, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1x1x1x2xi32>, tensor<2xi32>, tensor<2xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x1x1x2xi8>
  %5 = tosa.bitwise_xor %4, %x : (tensor<1x1x1x2xi8>, tensor<1x1x1x2xi8>) -> tensor<1x1x1x2xi8>
  return %1, %2, %5 : tensor<1x1x1x2xi8>, tensor<1x1x1x2xi8>, tensor<1x1x1x2xi8>
}
