// RUN: tosa-opt --canonicalize %s | FileCheck %s

// Each slice finds its own input. One that crosses a border, by one element on either side, stays.
// CHECK:     %[[ALL:.*]] = tosa.concat
// CHECK:     %[[INNER:.*]] = tosa.slice %arg1,
// CHECK:     %[[EARLY:.*]] = tosa.slice %[[ALL]],
// CHECK:     %[[LATE:.*]] = tosa.slice %[[ALL]],
// CHECK:     return %arg0, %[[INNER]], %arg2, %[[EARLY]], %[[LATE]]
!two = tensor<2xf32>
func.func @f(%a: !two, %b: tensor<3xf32>, %c: !two) -> (!two, !two, !two, !two, !two) {
  %size = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %all = tosa.concat %a, %b, %c {axis = 0 : i32} : (!two, tensor<3xf32>, !two) -> tensor<7xf32>
  %at0 = tosa.const_shape {values = dense<0> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %all, %at0, %size : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> !two
  %at3 = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %3 = tosa.slice %all, %at3, %size : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> !two
  %at5 = tosa.const_shape {values = dense<5> : tensor<1xindex>} : () -> !tosa.shape<1>
  %5 = tosa.slice %all, %at5, %size : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> !two
  %at1 = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.slice %all, %at1, %size : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> !two
  %at4 = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %4 = tosa.slice %all, %at4, %size : (tensor<7xf32>, !tosa.shape<1>, !tosa.shape<1>) -> !two
  return %0, %3, %5, %1, %4 : !two, !two, !two, !two, !two
}
