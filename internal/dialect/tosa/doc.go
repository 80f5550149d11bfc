// Package tosa defines the Tensor Operator Set Architecture as LLVM 22 spells it: its operations,
// types and attributes, their verifier and shape functions, and views and constructors for the code that rewrites them.
//
// A view such as Convolution wraps an operation and names its operands and attributes.
// Folds are in package simplify, and shape inference in package infer.
package tosa
