// RUN: tosa-opt %s | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | tosa-opt | FileCheck %s
// RUN: tosa-opt --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @constants
func.func @constants() {
  // CHECK-NEXT: %c-7_i16 = arith.constant -7 : i16
  // CHECK-NEXT: %c3 = arith.constant 3 : index
  // CHECK-NEXT: %true = arith.constant {note} true
  // CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f16
  // CHECK-NEXT: %cst_0 = arith.constant dense<[1, 2]> : vector<2xi8>
  // CHECK-NEXT: %c36893488147419103232_i128 = arith.constant 36893488147419103232 : i128
  %0 = arith.constant -7 : i16
  %1 = arith.constant 3 : index
  %2 = arith.constant {note} 1 : i1
  %3 = arith.constant 0.5 : f16
  %4 = arith.constant dense<[1, 2]> : vector<2xi8>
  %5 = arith.constant 36893488147419103232 : i128
  return
}

// CHECK-LABEL: @flags
func.func @flags(%i: i32, %x: f32) {
  // CHECK-NEXT: arith.muli %arg0, %arg0 overflow<nsw, nuw> : i32
  // CHECK-NEXT: arith.shli %arg0, %arg0 : i32
  // CHECK-NEXT: arith.shrui %arg0, %arg0 exact : i32
  // CHECK-NEXT: arith.negf %arg1 fastmath<nnan,afn> : f32
  // CHECK-NEXT: arith.divf %arg1, %arg1 fastmath<fast> : f32
  // CHECK-NEXT: arith.truncf %arg1 toward_zero fastmath<contract> : f32 to bf16
  // GENERIC: <{overflowFlags = #arith.overflow<none>}>
  // GENERIC-NEXT: <{isExact}>
  // GENERIC: <{fastmath = #arith.fastmath<contract>, roundingmode = 3 : i32}>
  %0 = arith.muli %i, %i overflow<nuw, nsw> : i32
  %1 = arith.shli %i, %i overflow<none> : i32
  %2 = arith.shrui %i, %i exact : i32
  %3 = arith.negf %x fastmath<afn, nnan> : f32
  %4 = arith.divf %x, %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %5 = arith.truncf %x toward_zero fastmath<contract> : f32 to bf16
  return
}

// CHECK-LABEL: @forms
func.func @forms(%i: index, %t: tensor<?xf32>, %c: i1, %s: tensor<?xf8E8M0FNU>) {
  // CHECK-NEXT: arith.cmpi uge, %arg0, %arg0 : index
  // CHECK-NEXT: arith.cmpf une, %arg1, %arg1 fastmath<ninf> : tensor<?xf32>
  // CHECK-NEXT: arith.select %1, %arg1, %arg1 : tensor<?xi1>, tensor<?xf32>
  // CHECK-NEXT: arith.select %arg2, %arg1, %arg1 : tensor<?xf32>
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %arg0, %arg0 : index, i1
  // CHECK-NEXT: %low, %high = arith.mului_extended %arg0, %arg0 : index
  // CHECK-NEXT: arith.index_castui %arg0 : index to i8
  // CHECK-NEXT: arith.scaling_truncf %arg1, %arg3 upward : tensor<?xf32>, tensor<?xf8E8M0FNU> to tensor<?xf4E2M1FN>
  // GENERIC: <{predicate = 9 : i64}>
  %0 = arith.cmpi "uge", %i, %i : index
  %1 = arith.cmpf une, %t, %t fastmath<ninf> : tensor<?xf32>
  %2 = arith.select %1, %t, %t : tensor<?xi1>, tensor<?xf32>
  %3 = arith.select %c, %t, %t : tensor<?xf32>
  %4:2 = arith.addui_extended %i, %i : index, i1
  %5:2 = arith.mului_extended %i, %i : index
  %6 = arith.index_castui %i : index to i8
  %7 = arith.scaling_truncf %t, %s upward : tensor<?xf32>, tensor<?xf8E8M0FNU> to tensor<?xf4E2M1FN>
  return
}
