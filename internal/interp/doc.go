// Package interp runs IR. It holds what every dialect needs: tensors and views of
// them, the machine that walks blocks, its limits, and elementwise evaluation.
//
// It knows no operation. The packages below it give each dialect its meaning with
// Define and DefineElementwise; package equiv compares two programs by running them.
package interp
