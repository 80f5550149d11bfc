//go:build !linux

package heap

import "math"

func room() int64 { return math.MaxInt64 }
