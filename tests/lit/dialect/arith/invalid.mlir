// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{operand #0 must be signless-integer-like, but got}}
  %0 = arith.subi %x, %x : f32
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{expected 2 operands, but found 1}}
  %0 = arith.addf %x : f32
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{requires the same type for all operands and results}}
  %0 = "arith.addi"(%i, %i) : (i32, i32) -> i8
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{are cast incompatible}}
  %0 = arith.extsi %i : i32 to i8
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{are cast incompatible}}
  %0 = arith.index_cast %i : i32 to i64
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{are cast incompatible}}
  %0 = arith.bitcast %x : f32 to i16
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{input and output have the same tensor dimensions}}
  %0 = arith.extf %t : tensor<4xf32> to tensor<?xf64>
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{condition is signless i1 or has matching shape}}
  %0 = arith.select %c, %t, %t : tensor<3xi1>, tensor<4xf32>
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{one of the following enum values}}
  %0 = arith.cmpi olt, %i, %i : i32
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{allowed 64-bit signless integer cases}}
  %0 = "arith.cmpi"(%i, %i) <{predicate = 10}> : (i32, i32) -> i1
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpf"(%t, %t) <{predicate = 1}> : (tensor<4xf32>, tensor<4xf32>) -> i1
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{to be one of: none, reassoc}}
  %0 = arith.addf %x, %x fastmath<quick> : f32
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{integer return type must be signless}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{value must be an integer, float, or elements attribute}}
  %0 = arith.constant "one"
  return
}

// -----

func.func @f(%i: i32, %x: f32, %t: tensor<4xf32>, %c: tensor<3xi1>) {
  // expected-error@+1 {{have same type}}
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i32
  return
}

// -----

func.func @looser_result(%x: tensor<3xf32>) {
  // expected-error @+1 {{inferred type(s) 'tensor<3xf32>' are incompatible with return type(s) of operation 'tensor<?xf32>'}}
  %0 = "math.cos"(%x) : (tensor<3xf32>) -> tensor<?xf32>
  return
}
