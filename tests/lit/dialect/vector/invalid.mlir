// RUN: tosa-opt --split-input-file --verify-diagnostics %s

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{unsupported reduction type}}
  %0 = vector.reduction <add>, %v : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error@+1 {{unsupported reduction rank: 2}}
  %0 = vector.reduction <add>, %v : vector<2x4xf32> into f32
  return
}
