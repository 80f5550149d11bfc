// RUN: tosa-opt --split-input-file --verify-diagnostics %s

"affine.parallel"() <{
  lowerBoundsGroups = dense<[1, 1]> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0, 0)>,
  upperBoundsGroups = dense<1> : tensor<2xi32>, upperBoundsMap = affine_map<() -> (2, 2)>, reductions = [], steps = [1, 1]}> ({
^bb0(%i: index, %j: index):
  affine.yield
}) : () -> ()

// -----

// expected-error @+1 {{expects 'lowerBoundsMap' to have a group of results for each step}}
"affine.parallel"() <{
  lowerBoundsGroups = dense<[1, -1]> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0)>,
  upperBoundsGroups = dense<1> : tensor<2xi32>, upperBoundsMap = affine_map<() -> (2, 2)>, reductions = [], steps = [1, 1]}> ({
^bb0(%i: index, %j: index):
  affine.yield
}) : () -> ()

// -----

// expected-error @+1 {{expects 'lowerBoundsMap' to have a group of results for each step}}
"affine.parallel"() <{
  lowerBoundsGroups = dense<[1, 0]> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0)>,
  upperBoundsGroups = dense<1> : tensor<2xi32>, upperBoundsMap = affine_map<() -> (2, 2)>, reductions = [], steps = [1, 1]}> ({
^bb0(%i: index, %j: index):
  affine.yield
}) : () -> ()

// -----

// expected-error @+1 {{expects 'lowerBoundsMap' to have a group of results for each step}}
"affine.parallel"() <{
  lowerBoundsGroups = dense<[1, 2]> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0, 0)>,
  upperBoundsGroups = dense<1> : tensor<2xi32>, upperBoundsMap = affine_map<() -> (2, 2)>, reductions = [], steps = [1, 1]}> ({
^bb0(%i: index, %j: index):
  affine.yield
}) : () -> ()
