package release

import (
	"testing"

	"tosa-opt/internal/release/spirvhistory"
)

func TestEachChangeIsInTheGroupOfItsOperations(t *testing.T) {
	for isSPIRV, index := range map[bool]*changeIndex{true: wholeHistory.spirv(), false: wholeHistory.others()} {
		for name := range index.byName {
			if spirvhistory.Covers(name) != isSPIRV {
				t.Errorf("the changes to %s are where nothing looks for them", name)
			}
		}
	}
}
