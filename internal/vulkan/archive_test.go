package vulkan

import (
	"archive/zip"
	"strings"
	"testing"
)

const (
	// A header, and the entry point of a compute shader "k".
	someKernels = "\x03\x02\x23\x07\x00\x03\x01\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00" +
		"\x0f\x00\x04\x00\x05\x00\x00\x00\x01\x00\x00\x00k\x00\x00\x00"
	someWeights  = "01234567"
	someFlag     = `{"name":"","type":"i1","buffer":0,"offset":0}`
	someDispatch = `{"entry":"k","groups":[1,1,1],"buffers":[0,1],"constants":[7]}`
	somePlan     = `{"version":1,"features":["shaderInt64"],"buffers":[{"size":64},{"size":4,"weights":4}],
"inputs":[{"name":"x","type":"2x4xf32","buffer":0,"offset":4}],
"outputs":[{"name":"y","type":"3xui8","buffer":0,"offset":60}],
"steps":[{"if":` + someFlag + `,"then":[` + someDispatch + `],"else":[]},
{"while":` + someFlag + `,"before":[],"body":[{"entry":"k","groups":[2,0,1],"buffers":[1],
"results":[{"name":"0","type":"0xi48","buffer":1,"offset":4}]}]}]}`

	someRoom = 1 << 20
)

type member struct{ name, data string }

func membersOf(plan, kernels, weights string) []member {
	return []member{{planFile, plan}, {kernelsFile, kernels}, {weightsFile, weights}}
}

func zipOf(tb testing.TB, method uint16, members ...member) string {
	tb.Helper()
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for _, m := range members {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: m.name, Method: method})
		if err == nil {
			_, err = w.Write([]byte(m.data))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	err := archive.Close()
	if err != nil {
		tb.Fatal(err)
	}
	return file.String()
}

// expect reads a file. An empty message stands for success.
func expect(t *testing.T, file string, maxBytes int64, message string) {
	t.Helper()
	_, err := ReadArchive(file, maxBytes)
	if (err == nil) != (message == "") || err != nil && !strings.Contains(err.Error(), message) {
		t.Errorf("want %q, got %v", message, err)
	}
}

func TestEditedPlans(t *testing.T) {
	for _, edit := range []struct{ from, to, message string }{
		{`{`, "\uFEFF\r\n{", ""},
		{`"features":["shaderInt64"],`, ``, ""},
		{`,"constants":[7]`, ``, ""},
		{`"x"`, `"é"`, ""},
		{`"x"`, "\"\xe9\"", "not UTF-8"},
		{`"constants"`, `"constant"`, `the key "constant" is unknown`},
		{`"version"`, `"Version"`, `at byte 10: the key "Version" is unknown`},
		{`"offset":60`, `"offset":60,"offset":0`, `the key "offset" is unknown or repeated`},
		{`,"offset":60`, ``, `the key "offset" is missing`},
		{`"weights":4`, `"weights":null`, "may not be null"},
		{`[7]`, `[null]`, "may not be null"},
		{`"constants":[7]`, `"then":[` + someDispatch + `]`, "no key of another kind"},
		{`"constants":[7]`, `"body":[` + someDispatch + `]`, "no key of another kind"},
		{`"else":[]`, `"groups":[1,1,1]`, "no key of another kind"},
		{`"else":[]`, `"before":[` + someDispatch + `]`, "no key of another kind"},
		{`"before":[]`, `"else":[` + someDispatch + `]`, "no key of another kind"},
		{`"before":[]`, `"constants":[1]`, "no key of another kind"},
	} {
		plan := strings.Replace(somePlan, edit.from, edit.to, 1)
		expect(t, zipOf(t, zip.Store, membersOf(plan, someKernels, someWeights)...), someRoom, edit.message)
	}
}

func TestMembers(t *testing.T) {
	members := membersOf(somePlan, someKernels, someWeights)
	expect(t, zipOf(t, zip.Deflate, append(members, member{"notes.txt", "mine"})...), someRoom, "")
	expect(t, zipOf(t, zip.Store, members[:2]...), someRoom, "weights.bin: the zip has 0 files")
	expect(t, zipOf(t, zip.Store, append(members, members[2])...), someRoom, "weights.bin: the zip has 2 files")

	// The last entry of the directory is that of the weights, and has their method at byte 10.
	const methodAt, bzip2 = 10, 12
	file := []byte(zipOf(t, zip.Store, members...))
	file[strings.LastIndex(string(file), "PK\x01\x02")+methodAt] = bzip2
	expect(t, string(file), someRoom, "weights.bin: zip: unsupported compression")
}

func TestArchiveMustFit(t *testing.T) {
	weights := strings.Repeat("\x00", someRoom)
	file := zipOf(t, zip.Deflate, membersOf(somePlan, someKernels, weights)...)
	forPlan := int64(len(somePlan)) * planCost
	forAll := forPlan + int64(len(someKernels)+len(weights))
	expect(t, file, forAll, "")
	expect(t, file, forAll-1, "weights.bin: its 1048576 bytes need more than --max-memory")
	expect(t, file, forPlan, "cannot read kernels.spv")
	expect(t, file, forPlan-1, "cannot read plan.json")
}
