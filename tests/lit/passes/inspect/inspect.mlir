// RUN: tosa-opt --print-op-stats %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=STATS --strict-whitespace
// RUN: tosa-opt --print-op-stats=json %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=JSON
// RUN: tosa-opt --view-op-graph %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=0.125

// STATS: {{^}}  builtin.module , 1
// STATS: {{^}}     tosa.add    , 2
// JSON: "tosa.add" : 2,

// CHECK: digraph G {
// CHECK: label="func.func @say \"hi\" \\N &amp;lt;\l"
// CHECK: [[ARG:v[0-9]+]] [label="arg0\l"
// CHECK: [[FIRST:v[0-9]+]] [label="tosa.add\linput2: 3x3xf32\l"
// CHECK: [[ARG]] -> [[FIRST]] [label=" ?x3xf32\l"];
func.func @"say \"hi\" \\N &lt;"(%x: tensor<?x3xf32>) -> tensor<3x3xf32> {
  %w = "tosa.const"() <{values = dense<[[0.125, 1.0, 2.0], [3.0, 4.0, 5.0], [6.0, 7.0, 8.0]]> : tensor<3x3xf32>}> : () -> tensor<3x3xf32>
  %0 = tosa.add %x, %w : (tensor<?x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = tosa.add %0, %0 : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}
