package main

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/lit"
)

// litFlags are the settings of the lit command.
type litFlags struct {
	jobs     int
	seconds  int
	features []string
	filter   string
	quiet    bool
}

func newLitCommand() *cobra.Command {
	var l litFlags
	command := &cobra.Command{
		Use:     "lit [flags] path...",
		Short:   "Run the RUN lines of test files, or of all in a folder",
		Example: "  tosa-opt lit tests/lit",
		Args:    cobra.MinimumNArgs(1),
		RunE:    l.run,
	}
	flags := command.Flags()
	flags.IntVarP(&l.jobs, "workers", "j", runtime.NumCPU(), "Run `n` tests at once")
	flags.IntVar(&l.seconds, "timeout", 600, "Fail a test after this many `seconds`; 0 for no limit")
	flags.StringSliceVar(&l.features, "feature", nil, "Add a `name` that REQUIRES, UNSUPPORTED and XFAIL can test")
	flags.StringVar(&l.filter, "filter", "", "Run only the tests whose paths hold this `text`")
	flags.BoolVarP(&l.quiet, "succinct", "s", false, "List only the tests that fail")
	flags.BoolP("verbose", "v", true, "") // failures are always explained
	flags.Lookup("verbose").Hidden = true
	return command
}

func (l *litFlags) run(command *cobra.Command, paths []string) error {
	tests, err := lit.Find(paths)
	if err != nil {
		return err
	}
	tests = slices.DeleteFunc(tests, func(path string) bool { return !strings.Contains(path, l.filter) })
	if len(tests) == 0 {
		return fmt.Errorf("no test has '%s' in its path", l.filter)
	}
	tool, err := os.Executable()
	if err != nil {
		return err
	}
	runner, err := lit.NewRunner(tool)
	if err != nil {
		return err
	}
	runner.Features, runner.Timeout = append(runner.Features, l.features...), time.Duration(l.seconds)*time.Second
	report := lit.Report{To: os.Stdout, FailuresOnly: l.quiet}
	if !runner.RunAll(command.Context(), tests, l.jobs, report) {
		err = driver.ErrReported
	}
	return errors.Join(err, runner.Close())
}
