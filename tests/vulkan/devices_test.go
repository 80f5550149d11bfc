package vulkan

import (
	"testing"

	"tosa-opt/internal/vulkan/device"
)

func TestChoosingADevice(t *testing.T) {
	const cpu, integrated, discrete = "llvmpipe (LLVM 15.0.6)", "Intel UHD Graphics 630", "NVIDIA RTX 4090"
	system := device.System{Devices: []device.Device{
		{Name: cpu, Kind: "CPU"}, {Name: integrated, Kind: "integrated GPU"}, {Name: discrete, Kind: "discrete GPU"},
	}}
	for wanted, name := range map[string]string{
		"": discrete, "0": cpu, "2": discrete, "intel": integrated, "4090": discrete,
		"3": "", "-1": "", "409": "", "radeon": "",
	} {
		chosen, err := system.Choose(wanted)
		if chosen.Name != name || (err == nil) != (name != "") {
			t.Errorf("--device=%s gives %q and %v, not %q", wanted, chosen.Name, err, name)
		}
	}
}
