// RUN: tosa-opt --allow-unregistered-dialect --verify-diagnostics %s

// A mistake under a former name is no unknown form of the old standard dialect.
func @f(%a: i32) -> i32 {
  // expected-error @+1 {{expected ':'}}
  return %a ? i32
}
