// RUN: tosa-opt --allow-unregistered-dialect %s | tosa-opt --allow-unregistered-dialect | FileCheck %s

// `%0-1` is a difference, and `%arg0-1` would be one name.
// CHECK: vendor.load [%arg0 -1, %arg0+1]
func.func @tight(%0: index) {
  vendor.load [%0-1, %0+1]
  return
}
