// Package device runs the plan of a compiled model on a Vulkan device. It loads the system's Vulkan
// library without cgo, which ends static linking: tosa-opt itself must not import it.
package device

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/vulkan"
)

// System is the Vulkan of this machine. It belongs to one goroutine.
type System struct {
	*api
	// Devices are those that can run a plan, in the loader's order.
	Devices []Device
}

// Device is a GPU, or a driver that runs on the CPU.
type Device struct {
	Name, Kind, Version string
	// Features are the optional ones that it has, among those that a plan can ask for.
	Features []string

	physical   handle
	family     uint32   // of queues that compute
	extensions []string // to enable
}

const (
	floatControls = "VK_KHR_shader_float_controls"
	// portabilitySubset must be enabled wherever it is offered.
	portabilitySubset = "VK_KHR_portability_subset"
)

var (
	// kinds are in the order of VkPhysicalDeviceType.
	kinds = []string{"other", "integrated GPU", "discrete GPU", "virtual GPU", "CPU"}
	// preference has the best kind first.
	preference = []string{"discrete GPU", "integrated GPU", "virtual GPU", "other", "CPU"}
)

// Open finds the devices. If there is none, the error is ErrNoDevice.
func Open() (*System, error) {
	library, err := openLoader()
	if err != nil {
		return nil, fmt.Errorf("%w: install the Vulkan loader, such as libvulkan1 (%w)", ErrNoDevice, err)
	}
	s := &System{api: &api{library: library, functions: map[string]uintptr{}}}
	info := &instanceInfo{
		header:      headerOf(instanceType),
		application: address(s.api, &applicationInfo{header: headerOf(applicationType), apiVersion: version11}),
	}
	// Without this, the loader hides a driver that runs on Metal.
	extensions := s.offered([]string{"VK_KHR_portability_enumeration"}, "vkEnumerateInstanceExtensionProperties", 0)
	if len(extensions) > 0 {
		info.extensionCount, info.extensions = s.cStrings(extensions)
		info.flags = enumeratePortability
	}
	instance := new(handle)
	s.try("vkCreateInstance", address(s.api, info), 0, address(s.api, instance))
	s.destroyLater("vkDestroyInstance", *instance, 0)
	for _, physical := range enumerate[handle](s.api, s.try, "vkEnumeratePhysicalDevices", *instance) {
		s.addDevice(physical)
	}
	if s.err == nil && len(s.Devices) == 0 {
		s.err = fmt.Errorf("%w of version 1.1 or later: %s", ErrNoDevice, driverAdvice)
	}
	if s.err != nil {
		s.Close()
		return nil, s.err
	}
	return s, nil
}

// Close frees the system. Its programs must have been closed.
func (s *System) Close() { s.close() }

// enumerate calls a function first for the number of items, and then for the items.
func enumerate[T any](vk *api, call func(string, ...uintptr), name string, args ...uintptr) []T {
	count := new(uint32)
	call(name, append(args, address(vk, count), 0)...)
	items := make([]T, *count)
	call(name, append(args, address(vk, count), sliceAddress(vk, items))...)
	return items[:min(len(items), int(*count))]
}

// offered returns those of some extensions that an enumerator lists.
func (vk *api) offered(extensions []string, enumerator string, args ...uintptr) (found []string) {
	for _, properties := range enumerate[extensionProperties](vk, vk.try, enumerator, args...) {
		name := nameIn(properties.name)
		if slices.Contains(extensions, name) {
			found = append(found, name)
		}
	}
	return found
}

func nameIn(field [256]byte) string {
	name, _, _ := bytes.Cut(field[:], []byte{0})
	return string(name)
}

func (s *System) addDevice(physical handle) {
	properties, has := new(deviceProperties), new(features)
	s.do("vkGetPhysicalDeviceProperties", physical, address(s.api, properties))
	s.do("vkGetPhysicalDeviceFeatures", physical, address(s.api, has))
	families := enumerate[queueFamily](s.api, s.do, "vkGetPhysicalDeviceQueueFamilyProperties", physical)
	family := slices.IndexFunc(families, func(f queueFamily) bool { return f.flags&computeQueue != 0 })
	if family < 0 || properties.apiVersion < version11 {
		return
	}
	d := Device{
		Name: nameIn(properties.name), Kind: kinds[0], physical: physical, family: uint32(family),
		Version: fmt.Sprintf("%d.%d", properties.apiVersion>>22&0x7F, properties.apiVersion>>12&0x3FF),
	}
	if int(properties.kind) < len(kinds) {
		d.Kind = kinds[properties.kind]
	}
	if has[shaderInt64] != 0 {
		d.Features = append(d.Features, vulkan.ShaderInt64)
	}
	d.extensions = s.offered([]string{floatControls, portabilitySubset},
		"vkEnumerateDeviceExtensionProperties", physical, 0)
	if slices.Contains(d.extensions, floatControls) && s.preservesSpecialFloats(physical) {
		d.Features = append(d.Features, vulkan.PreserveSpecialFloats)
	}
	s.Devices = append(s.Devices, d)
}

func (s *System) preservesSpecialFloats(physical handle) bool {
	controls := &floatControlsProperties{header: headerOf(floatControlsType)}
	properties := &deviceProperties2{header: header{kind: deviceProperties2Type, next: address(s.api, controls)}}
	s.do("vkGetPhysicalDeviceProperties2", physical, address(s.api, properties))
	return controls.signedZeroInfNanPreserve32 != 0
}

// Choose returns the device with a number, or with a text in its name. Without either, it prefers a GPU.
func (s *System) Choose(wanted string) (Device, error) {
	if wanted == "" {
		return slices.MinFunc(s.Devices, func(a, b Device) int {
			return slices.Index(preference, a.Kind) - slices.Index(preference, b.Kind)
		}), nil
	}
	number, err := strconv.Atoi(wanted)
	isNumber := err == nil
	if isNumber && number >= 0 && number < len(s.Devices) {
		return s.Devices[number], nil
	}
	for _, d := range s.Devices {
		matches := strings.Contains(strings.ToLower(d.Name), strings.ToLower(wanted))
		if isNumber { // 4090 names an "RTX 4090", but 1 must not name an "H100"
			matches = slices.Contains(strings.Fields(d.Name), wanted)
		}
		if matches {
			return d, nil
		}
	}
	return Device{}, fmt.Errorf("there is no device '%s': see --list-devices", wanted)
}
