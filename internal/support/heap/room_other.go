//go:build !linux

package heap

func room() int64 { return Unlimited }

// Guard does nothing on systems whose limits are not known here.
func Guard(func(error)) {}
