package heap

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// usage is what /proc/self/statm says of the process, in bytes. Without /proc, nothing counts as taken.
type usage struct{ addressSpace, private, data int64 }

func currentUsage() usage {
	var size, resident, shared, data, other int64
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &size, &resident, &shared, &other, &other, &data)
	page := int64(os.Getpagesize())
	return usage{addressSpace: size * page, private: (resident - shared) * page, data: data * page}
}

// resourceLimit returns a limit of the process, or Unlimited.
func resourceLimit(resource int) int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(resource, &limit) != nil {
		return Unlimited
	}
	return int64(min(limit.Cur, Unlimited))
}

// roomInProcess returns how many more bytes `ulimit -v` and `ulimit -d` allow.
func roomInProcess() int64 {
	addressSpace, data := resourceLimit(unix.RLIMIT_AS), resourceLimit(unix.RLIMIT_DATA)
	if min(addressSpace, data) == Unlimited {
		return Unlimited
	}
	used := currentUsage()
	return max(min(addressSpace-used.addressSpace, data-used.data), 0)
}

// roomInCgroup returns how many more bytes the cgroup of the process, and each one around that, allows.
func roomInCgroup(root fs.FS) int64 {
	least := int64(Unlimited)
	memberships, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(memberships)) {
		_, rest, _ := strings.Cut(strings.TrimSpace(line), ":")
		controllers, group, _ := strings.Cut(rest, ":")
		layout, hasMemory := cgroupLayouts[controllers]
		// A container may see its own cgroup at the root, so the walk goes on past missing folders.
		for ; hasMemory && path.IsAbs(group); group = path.Dir(group) {
			least = min(least, layout.room(root, group))
			if group == "/" {
				break
			}
		}
	}
	return least
}

// cgroupLayout says where one version of cgroups keeps its numbers.
type cgroupLayout struct {
	mount, limitFile string
	// held are the counters in memory.stat of what the kernel cannot reclaim, as it can cached files.
	held []string
}

var cgroupLayouts = map[string]cgroupLayout{
	"":       {"sys/fs/cgroup", "memory.max", []string{"anon", "shmem", "slab_unreclaimable"}},
	"memory": {"sys/fs/cgroup/memory", "memory.limit_in_bytes", []string{"total_rss", "total_shmem"}},
}

func (l cgroupLayout) room(root fs.FS, group string) int64 {
	const noLimit = 1 << 60 // version 1 writes a number near 2^63, and version 2 "max"
	text, _ := fs.ReadFile(root, path.Join(l.mount, group, l.limitFile))
	room, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	if err != nil || room > noLimit {
		return Unlimited
	}
	counters, _ := fs.ReadFile(root, path.Join(l.mount, group, "memory.stat"))
	for line := range strings.Lines(string(counters)) {
		name, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(l.held, name) {
			bytes, _ := strconv.ParseInt(number, 10, 64)
			room -= bytes
		}
	}
	return max(room, 0)
}

func room() int64 { return min(roomInProcess(), roomInCgroup(os.DirFS("/"))) }
