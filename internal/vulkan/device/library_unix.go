//go:build !windows

package device

import (
	"runtime"

	"github.com/ebitengine/purego"
)

func openLoader() (uintptr, error) {
	name := "libvulkan.so.1"
	if runtime.GOOS == "darwin" {
		name = "libvulkan.1.dylib"
	}
	return purego.Dlopen(name, purego.RTLD_NOW)
}

func findFunction(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }
