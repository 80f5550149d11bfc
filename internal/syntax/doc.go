// Package syntax turns the declared syntax of dialects into code that reads and writes it.
//
// An operation states its custom form once, as a format, and one reader and one writer follow that:
//
//	Form("$source `[` $indices `]` attr-dict `:` type($source, elem($result))")
//
// A format is a row of these items:
//
//	`word`       a keyword or punctuation; `` takes a space away, and ` ` adds one
//	$name        the operands in a slot, or an attribute
//	operands     all operands
//	name(a, b)   a Directive: one from directives.go, or one given to Form
//	(a b^ c)?    a group that is read if a is next, and written if b is present
//
// An operand or a result that the format gives no type must have a constraint that only one type meets.
// An attribute that the format names stays out of the dictionary.
//
// The types and attributes of dialects are participle grammars; see DefineType.
package syntax
