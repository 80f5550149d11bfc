// Package rewrite changes IR by local rules: the folds and patterns that dialects
// register, the greedy driver that applies them until nothing changes, and the
// conversion driver that lowers each operation once.
//
// The order in which rules fire, and in which constants move, reaches the output.
// Both drivers therefore work in the order of mlir-opt's.
package rewrite
