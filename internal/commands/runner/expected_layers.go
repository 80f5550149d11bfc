package runner

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"tosa-opt/internal/codec/npy"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// expectedLayers compares each result with the file that --save-all would write for it, if there is one.
type expectedLayers struct {
	folder  npy.Folder
	options equiv.Options
	// agreeing and unsaved count the results so far.
	agreeing, unsaved int
	// failure is at the first layer that differs.
	failure error
}

func (e *expectedLayers) compare(op *ir.Op, name string, actual *interp.Tensor) {
	if e.failure != nil {
		return
	}
	path := e.folder.Next(name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		e.unsaved++
		return
	}
	reason := e.difference(path, actual)
	if reason == "" {
		e.agreeing++
		return
	}
	layer := "is the first layer"
	if name := trace.LayerName(op); name != "" {
		layer = fmt.Sprintf("of layer %q is the first", diag.ShortName(name))
	}
	e.failure = op.Errorf("%s that differs from its file: %s", layer, reason).
		Notef(diag.NoPos, "the file is %s; %s agreed before it", path, interp.Counted(e.agreeing, "result"))
}

func (e *expectedLayers) difference(path string, actual *interp.Tensor) string {
	room := e.options.Limits.Memory
	file, err := npy.Open(path, room)
	if err != nil {
		return err.Error()
	}
	saved, err := file.Read("", npy.Wanted{Elem: actual.Elem, MayBeUnsigned: true, MaxBytes: room})
	if err != nil {
		return err.Error()
	}
	return equiv.ExpectLayer(actual, saved, e.options)
}

// summary says how much was compared, and fails if nothing was.
func (e *expectedLayers) summary() (string, error) {
	if e.agreeing == 0 {
		return "", fmt.Errorf("%s has no file for any layer; --save-all shows their names", e.folder.Path)
	}
	return fmt.Sprintf("tosa-opt: %s agreed with %s, which has no file for %d others",
		interp.Counted(e.agreeing, "result"), e.folder.Path, e.unsaved), nil
}
