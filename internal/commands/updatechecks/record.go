package updatechecks

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"tosa-opt/internal/harness/filecheck"
	"tosa-opt/internal/support/files"
)

// folderVariable names, in the environment of the RUN lines, the folder where FileCheck leaves what it is given.
const folderVariable = "TOSA_OPT_UPDATE_CHECKS"

// call is one call of FileCheck on the test.
type call struct {
	Options filecheck.Options
	Input   string
}

func (c *call) prefixes() []string {
	if c.Options.Prefixes == nil {
		return []string{"CHECK"}
	}
	return c.Options.Prefixes
}

// folderOf returns the folder for the calls on a test, by whatever path they name it.
func folderOf(root, test string) (string, error) {
	path, err := filepath.Abs(test)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	return filepath.Join(root, fmt.Sprintf("%x", sha256.Sum256([]byte(path)))), err
}

// Record is for FileCheck to call first. If its check file is being updated, Record saves the input and reports
// true, and FileCheck must not match it. So RUN lines need no parsing here, and neither do FileCheck's flags.
func Record(checkFile, inputFile string, options filecheck.Options) (recorded bool, err error) {
	root := os.Getenv(folderVariable)
	if root == "" {
		return false, nil
	}
	folder, err := folderOf(root, checkFile)
	if _, statErr := os.Stat(folder); err != nil || statErr != nil {
		return false, nil
	}
	input, err := files.Read(cmp.Or(inputFile, files.Stdio))
	if err != nil {
		return true, err
	}
	earlier, err := os.ReadDir(folder)
	if err != nil {
		return true, err
	}
	file, err := os.CreateTemp(folder, fmt.Sprintf("%06d-", len(earlier)))
	if err != nil {
		return true, err
	}
	return true, errors.Join(json.NewEncoder(file).Encode(call{options, input.Text}), file.Close())
}

// readCalls returns the calls that were recorded in a folder, in their order.
func readCalls(folder string) (calls []*call, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		file, err := os.Open(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		c := new(call)
		if err := errors.Join(json.NewDecoder(file).Decode(c), file.Close()); err != nil {
			return nil, err
		}
		calls = append(calls, c)
	}
	return calls, nil
}
