// Package scf defines the scf dialect.
package scf
