// A loop whose values swap, around a branch, with a tensor from before it that must last.
func.func @main(%x: tensor<3x5xi32>, %y: tensor<3x5xi32>) -> (tensor<3x5xi32>, tensor<3x5xi32>, tensor<i32>) {
  %zero = "tosa.const"() <{values = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %one = "tosa.const"() <{values = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %five = "tosa.const"() <{values = dense<5> : tensor<i32>}> : () -> tensor<i32>
  %outer = tosa.bitwise_xor %x, %y : (tensor<3x5xi32>, tensor<3x5xi32>) -> tensor<3x5xi32>
  %r:4 = tosa.while_loop (%i = %zero, %a = %x, %b = %y, %c = %x) : (tensor<i32>, tensor<3x5xi32>, tensor<3x5xi32>, tensor<3x5xi32>) -> (tensor<i32>, tensor<3x5xi32>, tensor<3x5xi32>, tensor<3x5xi32>) {
    %more = tosa.greater %five, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %a: tensor<3x5xi32>, %b: tensor<3x5xi32>, %c: tensor<3x5xi32>):
    %bit = tosa.bitwise_and %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %odd = tosa.equal %bit, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %new = tosa.cond_if %odd : tensor<i1> -> tensor<3x5xi32> {
      %t = tosa.add %c, %outer : (tensor<3x5xi32>, tensor<3x5xi32>) -> tensor<3x5xi32>
      tosa.yield %t : tensor<3x5xi32>
    } else {
      %t = tosa.reverse %c {axis = 1 : i32} : (tensor<3x5xi32>) -> tensor<3x5xi32>
      %u = tosa.sub %t, %a : (tensor<3x5xi32>, tensor<3x5xi32>) -> tensor<3x5xi32>
      tosa.yield %u : tensor<3x5xi32>
    }
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next, %b, %a, %new : tensor<i32>, tensor<3x5xi32>, tensor<3x5xi32>, tensor<3x5xi32>
  }
  return %r#1, %r#3, %r#0 : tensor<3x5xi32>, tensor<3x5xi32>, tensor<i32>
}
// -----
// What is read before a write keeps its value.
tosa.variable @state = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
func.func @main(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %old = tosa.variable_read @state : tensor<3xf32>
  %sum = tosa.add %old, %x : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  tosa.variable_write @state, %sum : tensor<3xf32>
  %new = tosa.variable_read @state : tensor<3xf32>
  %late = tosa.abs %old : (tensor<3xf32>) -> tensor<3xf32>
  return %late, %new : tensor<3xf32>, tensor<3xf32>
}
// -----
// Results that need no kernel of their own, and a call.
func.func private @twice(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func @main(%x: tensor<2xf32>, %unused: tensor<7xi8>) -> (tensor<2xf32>, tensor<2xf32>, tensor<3xi1>, tensor<5xi16>) {
  %0 = call @twice(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tosa.const"() <{values = dense<[true, false, true]> : tensor<3xi1>}> : () -> tensor<3xi1>
  %2 = "tosa.const"() <{values = dense<-7> : tensor<5xi16>}> : () -> tensor<5xi16>
  return %x, %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<3xi1>, tensor<5xi16>
}
// -----
func.func @main(%x: tensor<2xi8>) -> tensor<2xi8> {
  return %x : tensor<2xi8>
}
// -----
func.func @main(%x: f32, %t: tensor<f32>) -> f32 {
  %0 = tensor.extract %t[] : tensor<f32>
  %1 = arith.mulf %x, %0 : f32
  return %1 : f32
}
// -----
func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi1>) {
  %0 = math.erf %x : tensor<2x3xf32>
  %1 = arith.cmpf olt, %x, %y : tensor<2x3xf32>
  return %0, %1 : tensor<2x3xf32>, tensor<2x3xi1>
}
// -----
// A cast hides sizes that are known.
func.func @main(%x: tensor<2x3xi32>) -> tensor<*xi32> {
  %0 = tensor.cast %x : tensor<2x3xi32> to tensor<*xi32>
  %1 = tosa.bitwise_not %0 : (tensor<*xi32>) -> tensor<*xi32>
  return %1 : tensor<*xi32>
}

// -----

// An index that a branch gives lies in memory. These are the widest that a kernel takes.
func.func @stored_index(%c: i1) -> i32 {
  %lowest = arith.constant -2147483648 : index
  %highest = arith.constant 2147483647 : index
  %i:2 = scf.if %c -> (index, index) {
    scf.yield %lowest, %highest : index, index
  } else {
    scf.yield %highest, %lowest : index, index
  }
  %sum = arith.addi %i#0, %i#1 : index
  %0 = arith.index_cast %sum : index to i32
  return %0 : i32
}
