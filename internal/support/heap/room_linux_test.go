package heap

import (
	"testing"
	"testing/fstest"
)

func TestRoomInCgroup(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"no limit": {map[string]string{"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"}, Unlimited},
		"cached files do not count": {map[string]string{
			"proc/self/cgroup":          "0::/\n",
			"sys/fs/cgroup/memory.max":  "1000\n",
			"sys/fs/cgroup/memory.stat": "anon 300\nfile 500\nshmem 50\n",
		}, 650},
		"an outer group is fuller": {map[string]string{
			"proc/self/cgroup":             "0::/a/b\n",
			"sys/fs/cgroup/a/b/memory.max": "1000\n",
			"sys/fs/cgroup/a/memory.max":   "2000\n",
			"sys/fs/cgroup/a/memory.stat":  "anon 1900\n",
		}, 100},
		"version 1 in a container": {map[string]string{
			"proc/self/cgroup":                           "3:cpu:/x\n4:memory:/docker/x\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "1000\n",
			"sys/fs/cgroup/memory/memory.stat":           "rss 1\ntotal_rss 400\n",
		}, 600},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := roomInCgroup(root); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
