package heap

import (
	"fmt"
	"math"
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// room returns how many more bytes the process may take.
func room() int64 {
	least := uint64(math.MaxInt64)
	if limit, err := memlimit.FromCgroup(); err == nil {
		least = min(least, limit)
	}
	// The runtime has reserved much address space by now, and the input is mapped. Without /proc, nothing counts as taken.
	var addressSpace, data, other uint64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &addressSpace, &other, &other, &other, &other, &data)
	for resource, pages := range map[int]uint64{unix.RLIMIT_AS: addressSpace, unix.RLIMIT_DATA: data} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) == nil {
			least = min(least, limit.Cur-min(limit.Cur, pages*uint64(os.Getpagesize())))
		}
	}
	return int64(least)
}
