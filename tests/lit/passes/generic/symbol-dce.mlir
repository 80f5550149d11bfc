// RUN: tosa-opt --symbol-dce %s | FileCheck %s

func.func private @called()
func.func private @named_in_attribute()
func.func private @only_by_dead()
func.func private @dead() {
  call @only_by_dead() : () -> ()
  call @dead() : () -> ()
  return
}
module @library {
  func.func nested @reached()
  func.func private @unreached()
}
func.func @main() attributes {hooks = [@named_in_attribute, @library::@reached]} {
  call @called() : () -> ()
  return
}

// CHECK: module {
// CHECK-NEXT:   func.func private @called()
// CHECK-NEXT:   func.func private @named_in_attribute()
// CHECK-NEXT:   module @library {
// CHECK-NEXT:     func.func nested @reached()
// CHECK-NEXT:   }
// CHECK-NEXT:   func.func @main() attributes {hooks = [@named_in_attribute, @library::@reached]} {
// CHECK-NEXT:     call @called() : () -> ()
// CHECK-NEXT:     return
// CHECK-NEXT:   }
// CHECK-NEXT: }
