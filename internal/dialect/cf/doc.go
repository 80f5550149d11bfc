// Package cf defines the cf dialect.
package cf
