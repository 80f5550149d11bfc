//go:build !unix

package reduce

import "os/exec"

func ownGroup(*exec.Cmd) {}
