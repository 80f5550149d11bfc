// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{use of undeclared SSA value name}}
  %0 = arith.negf %b : f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{expects different type than prior uses: 'f16' vs 'f32'}}
  %0 = arith.negf %a : f16
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{redefinition of SSA value '%a'}}
  %a = arith.constant 1.0 : f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{reference to invalid result number}}
  %0 = arith.negf %a#1 : f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{operation defines 1 results but was provided 2 to bind}}
  %0:2 = arith.negf %a : f32
  return
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{reference to an undefined block}}
  cf.br ^nowhere
}

// -----

func.func @f(%a: f32, %c: i1) {
  // expected-error @+1 {{custom op 'tosa.ad' is unknown; did you mean 'tosa.add'?}}
  %0 = tosa.ad %a : f32
  return
}

// -----

// expected-note @+2 {{export the file with --mlir-print-op-generic}}
// expected-error @+1 {{custom op 'tfl.conv_2d' is unknown}}
tfl.conv_2d

// -----

// expected-error @+1 {{-allow-unregistered-dialect}}
"other.op"() : () -> ()

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
!t = tensor<2f32>

// -----

// expected-error @+1 {{invalid tensor element type}}
!t = tensor<2xtensor<2xf32>>

// -----

// expected-error @+1 {{undefined symbol alias id 'missing'}}
!t = tensor<2x!missing>

// -----

// expected-error @+1 {{malformed attribute: unexpected ','}}
#a = [1,, 2]

// -----

// expected-error @+1 {{integer constant out of range}}
#a = dense<[1, 256]> : tensor<2xi8>

// -----

// expected-error @+1 {{unexpected decimal integer literal for a floating point value}}
#a = dense<1> : tensor<2xf32>

// -----

// expected-error @+1 {{inferred shape of elements literal ([3]) does not match type ([2])}}
#a = dense<[1, 2, 3]> : tensor<2xi8>

// -----

// expected-error @+1 {{ranks are not consistent}}
#a = dense<[[1], [2, 3]]> : tensor<2x1xi8>

// -----

// expected-error @+1 {{elements hex data size is invalid}}
#a = dense<"0x010203"> : tensor<2xi8>

// -----

// expected-error @+1 {{expected string containing hex digits}}
#a = dense<"0x01G2"> : tensor<2xi8>

// -----

// expected-error @+1 {{duplicate key 'k'}}
#a = {k, k = 1}

// -----

// expected-error @+1 {{non-affine expression}}
#a = affine_map<(i, j) -> (i * j)>

// -----

// expected-error @+1 {{expected '"' in string literal}}
#a = "open

// -----

// expected-error @+1 {{operation location alias was never defined}}
func.func private @f() loc(#never)

// -----

// expected-error @+1 {{illegal storage type prefix}}
!t = !quant.uniform<s8:f32, 1.0>

// -----

// expected-error @+1 {{illegal storage type size}}
!t = !quant.uniform<i64:f32, 1.0>

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
%0 = arith.constant 0.0 : i128

// -----

func.func @f(%c: tensor<i1>) {
  // expected-error @+1 {{'%inner' is used outside the region that defines it}}
  %0 = tosa.while_loop (%a = %inner) : (tensor<i1>) -> tensor<i1> {
    %inner = tosa.logical_not %c : (tensor<i1>) -> tensor<i1>
    tosa.yield %inner : tensor<i1>
  } do {
  ^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  }
  return
}
