// RUN: tosa-opt --tosa-conform --split-input-file --verify-diagnostics %s

func.func @one_too_far(%x: tensor<2x5xf32>) -> tensor<2xi64> {
  %k = "tosa.const"() <{values = dense<2147483644> : tensor<1xi64>}> : () -> tensor<1xi64>
  %0 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x5xf32>) -> tensor<2xi64>
  // expected-error @+1 {{may not fit in 32 bits}}
  %1 = tosa.add %0, %k : (tensor<2xi64>, tensor<1xi64>) -> tensor<2xi64>
  return %1 : tensor<2xi64>
}

// -----

func.func @unsigned_sum(%x: tensor<2xui32>) -> tensor<2xui32> {
  // expected-error @+1 {{it computes on unsigned integers}}
  %0 = tosa.add %x, %x : (tensor<2xui32>, tensor<2xui32>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

// -----

func.func @unsigned_word(%x: tensor<2xui32>) -> tensor<2xf32> {
  // expected-error @+1 {{no signed type holds every unsigned number}}
  %0 = tosa.cast %x : (tensor<2xui32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  // expected-error @+1 {{cannot be dynamic}}
  %0 = tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func private @elsewhere()
func.func @calls() {
  // expected-error @+1 {{the call cannot be inlined}}
  call @elsewhere() : () -> ()
  return
}

// -----

func.func @custom() -> (tensor<2xi32>, tensor<2xf32>) {
  %c = "tosa.const"() <{values = dense<[1, 2]> : tensor<2xi64>}> : () -> tensor<2xi64>
  // expected-error @+1 {{what it computes on a 'tensor<2xi64>' is not known}}
  %0 = tosa.custom %c {operator_name = "a", domain_name = "b", implementation_attrs = ""} : (tensor<2xi64>) -> tensor<2xf32>
  %1 = tosa.cast %c : (tensor<2xi64>) -> tensor<2xi32>
  return %1, %0 : tensor<2xi32>, tensor<2xf32>
}
