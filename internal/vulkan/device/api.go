package device

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"unsafe"

	"github.com/ebitengine/purego"
)

// handle is any object of Vulkan. On the 64-bit platforms that we build for, each is a word.
type handle = uintptr

// api calls the loader's functions by name. After the first error it calls none that can fail,
// so a sequence of calls is checked once, at its end.
type api struct {
	library   uintptr
	functions map[string]uintptr
	pinner    runtime.Pinner
	err       error
	// cleanups destroy what has been created, from the last to the first.
	cleanups []func()
}

// address pins a Go value until the api is closed, and returns its address.
func address[T any](vk *api, value *T) uintptr {
	vk.pinner.Pin(value)
	return uintptr(unsafe.Pointer(value))
}

// sliceAddress is address for a slice.
func sliceAddress[T any](vk *api, items []T) uintptr {
	if len(items) == 0 {
		return 0
	}
	return address(vk, &items[0])
}

func (vk *api) cString(s string) uintptr { return sliceAddress(vk, append([]byte(s), 0)) }

func (vk *api) cStrings(list []string) (count uint32, array uintptr) {
	pointers := make([]uintptr, len(list))
	for i, s := range list {
		pointers[i] = vk.cString(s)
	}
	return uint32(len(list)), sliceAddress(vk, pointers)
}

func (vk *api) invoke(name string, args ...uintptr) int32 {
	if vk.functions[name] == 0 {
		function, err := findFunction(vk.library, name)
		if err != nil {
			vk.err = fmt.Errorf("the Vulkan loader lacks %s: %w", name, err)
			return 0
		}
		vk.functions[name] = function
	}
	result, _, _ := purego.SyscallN(vk.functions[name], args...)
	return int32(result)
}

// do calls a function that returns nothing.
func (vk *api) do(name string, args ...uintptr) {
	if vk.err == nil {
		vk.invoke(name, args...)
	}
}

// try calls a function that returns a VkResult.
func (vk *api) try(name string, args ...uintptr) {
	if vk.err != nil {
		return
	}
	if result := vk.invoke(name, args...); result < 0 {
		vk.err = fmt.Errorf("%w (%s gives %d)", errorOf(result), name, result)
	}
}

// create calls the vkCreate function for a kind of object of a device, and has the object destroyed in the end.
func (vk *api) create(device handle, kind string, info uintptr) handle {
	made := new(handle)
	vk.try("vkCreate"+kind, device, info, 0, address(vk, made))
	vk.destroyLater("vkDestroy"+kind, device, *made, 0)
	return *made
}

func (vk *api) destroyLater(function string, args ...uintptr) {
	if vk.err == nil {
		vk.cleanups = append(vk.cleanups, func() { vk.invoke(function, args...) })
	}
}

func (vk *api) close() {
	for _, cleanup := range slices.Backward(vk.cleanups) {
		cleanup()
	}
	vk.cleanups = nil
	vk.pinner.Unpin()
}

// ErrNoDevice is the error of a machine that cannot run Vulkan at all.
var ErrNoDevice = errors.New("there is no Vulkan device")

const driverAdvice = "install the driver of your GPU, or lavapipe (mesa-vulkan-drivers), which runs on the CPU"

var errDeviceMemory = errors.New("the device is out of memory")

func errorOf(result int32) error {
	const ( // the values of VkResult
		hostMemory     = -1
		deviceMemory   = -2
		initialization = -3
		lost           = -4
		feature        = -8
		driver         = -9
	)
	switch result {
	case hostMemory:
		return errors.New("the host is out of memory")
	case deviceMemory:
		return errDeviceMemory
	case initialization, driver:
		return fmt.Errorf("%w: %s", ErrNoDevice, driverAdvice)
	case lost:
		return errors.New("the device was lost: its driver has crashed, or has stopped a kernel that ran too long")
	case feature:
		return errors.New("the device lacks a feature")
	default:
		return errors.New("the driver has failed")
	}
}
