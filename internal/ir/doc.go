// Package ir is the program in memory: operations, values and their uses, blocks
// and regions; types and attributes; the definitions that give operations their
// meaning; and the verifier.
//
// Types and attributes are immutable and interned for the whole process, so ==
// compares them and any goroutine may make one. Operations belong to one
// goroutine at a time; work on different functions may run in parallel.
//
// The IR is that of LLVM 22. This package knows no dialect: each describes its
// operations with Define, and their syntax with package syntax.
package ir
