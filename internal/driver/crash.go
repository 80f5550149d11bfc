package driver

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// withCrashReport adds to an internal error the name of a lit test that repeats it. Other errors stay as they are.
func (j *Job) withCrashReport(part diag.Part, err error) error {
	internal, ok := errors.AsType[diag.InternalError](err)
	if !ok || files.CheckInputs() != nil {
		return err
	}
	if path, err := j.writeCrashReport(part, internal); err != nil {
		_ = internal.Notef(diag.NoPos, "this is a fault of tosa-opt, and no reproducer could be written: %v", err)
	} else {
		_ = internal.Notef(diag.NoPos, "this is a fault of tosa-opt, not of the input: "+
			"as the README says under Contributing, please report it with the reproducer %s", path)
	}
	return err
}

func (j *Job) writeCrashReport(part diag.Part, internal diag.InternalError) (string, error) {
	file, err := os.CreateTemp("", "tosa-opt-reproducer-*.mlir")
	if err != nil {
		return "", err
	}
	pipeline := strings.ReplaceAll(j.Pipeline.String(), "'", `'\''`)
	flags := fmt.Sprintf("--allow-unregistered-dialect=%t --pass-pipeline='%s'", j.AllowUnregistered, pipeline)
	if j.Release != 0 {
		flags += fmt.Sprintf(" --input-syntax=llvm%d", j.Release)
	}
	header := fmt.Sprintf("RUN: tosa-opt %s %%s\nEND.\n%s\n%s",
		strings.ReplaceAll(flags, "\n", " "), internal.Message, internal.Stack)
	_, err = fmt.Fprintf(file, "// %s\n%s", strings.ReplaceAll(header, "\n", "\n// "), part.Text())
	return file.Name(), errors.Join(err, file.Close())
}
