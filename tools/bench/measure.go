package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// job is one command line.
type job struct{ tool, flags, input string }

// cost is what the runs of a job took, and where its result is.
type cost struct {
	seconds   []float64
	mebibytes float64
	output    string
}

func median(sorted []float64) float64 { return sorted[len(sorted)/2] }

func (c cost) time() string {
	return fmt.Sprintf("%.1f ms", 1000*median(slices.Sorted(slices.Values(c.seconds))))
}

// ratio divides each run by the one next to it in time, so that a slow spell of the machine cancels.
func ratio(slow, fast cost) string {
	ratios := make([]float64, len(slow.seconds))
	for i := range ratios {
		ratios[i] = slow.seconds[i] / fast.seconds[i]
	}
	slices.Sort(ratios)
	return fmt.Sprintf("%.1fx (%.1f to %.1f)", median(ratios), ratios[0], ratios[len(ratios)-1])
}

// write makes the workload of a row, at a multiple of its size.
func (b bench) write(r row, times int) (path string, err error) {
	input, err := os.Create(filepath.Join(b.folder, fmt.Sprint("in", times)))
	if err != nil {
		return "", err
	}
	buffered := bufio.NewWriter(input)
	r.generate(buffered, times*r.count)
	return input.Name(), errors.Join(buffered.Flush(), input.Close())
}

// alternate runs two jobs in turn.
func (b bench) alternate(first, second job) (_, _ cost, err error) {
	var costs [2]cost
	var lines [2][]string
	for i, j := range []job{first, second} {
		costs[i].output = filepath.Join(b.folder, fmt.Sprint("out", i))
		lines[i] = slices.Concat([]string{j.tool}, strings.Fields(j.flags), []string{j.input, "-o", costs[i].output})
		costs[i].mebibytes, err = peakMemory(lines[i])
		if err != nil {
			return cost{}, cost{}, err
		}
	}
	for run := range 2 * b.runs {
		c, line := &costs[run%2], lines[run%2]
		removeErr, start := os.Remove(c.output), time.Now()
		if err := errors.Join(removeErr, exec.Command(line[0], line[1:]...).Run()); err != nil {
			return cost{}, cost{}, err
		}
		c.seconds = append(c.seconds, time.Since(start).Seconds())
	}
	return costs[0], costs[1], nil
}

// peakMemory puts time(1) between this process and the job, since a child's own peak starts from its parent's.
func peakMemory(line []string) (mebibytes float64, err error) {
	var report strings.Builder
	command := exec.Command("time", append([]string{"-f", "%M"}, line...)...)
	command.Stderr = &report
	if err := command.Run(); err != nil {
		return 0, fmt.Errorf("%s: %w: %s", line[0], err, &report)
	}
	words := strings.Fields(report.String())
	kibibytes, err := strconv.ParseFloat(words[len(words)-1], 64)
	return kibibytes / 1024, err
}
