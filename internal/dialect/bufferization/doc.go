// Package bufferization defines the bufferization dialect.
package bufferization
