package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// run limits processor time and memory, since a mutant may loop. A busy machine does not make it fail.
func (t *test) run(limit time.Duration, setting string) (output string, used time.Duration, err error) {
	const mostKiB = 3 << 20
	script := fmt.Sprintf(`ulimit -t %d; ulimit -d %d; exec "$@"`, int(limit.Seconds()), mostKiB)
	cmd := exec.Command("sh", append([]string{"-c", script, "sh"}, t.command...)...)
	cmd.Dir, cmd.Env = t.folder, append(os.Environ(), setting)
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", 0, fmt.Errorf("%s: %w\n%s", t.command, err, text)
	}
	return string(text), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}

var passedSubtest = regexp.MustCompile(`(?m)^ +--- PASS: \w+/([^/ ]+) `)

// survey runs each test without a mutant, and returns those that pass, the cheapest first.
// A slow one gives way to its subtests.
func survey(tests []*test, list string) (passed []*test, err error) {
	const slow = time.Second
	for i, whole := 0, len(tests); i < len(tests); i++ {
		t := tests[i]
		if err := os.WriteFile(list, nil, 0o600); err != nil {
			return nil, err
		}
		output, cost, err := t.run(time.Hour, reachedVariable+"="+list)
		if err != nil {
			log.Print("a test fails without any mutant, and is left out: ", err)
			continue
		}
		reached, err := os.ReadFile(list)
		if err != nil {
			return nil, err
		}
		t.reaches, t.cost = strings.Fields(string(reached)), cost
		subtests := passedSubtest.FindAllStringSubmatch(output, -1)
		if i >= whole || cost < slow || subtests == nil {
			passed = append(passed, t)
			continue
		}
		for _, match := range subtests {
			command := slices.Clone(t.command)
			command[len(command)-1] += "/^" + regexp.QuoteMeta(match[1]) + "$"
			tests = append(tests, &test{folder: t.folder, command: command})
		}
	}
	slices.SortFunc(passed, func(a, b *test) int { return cmp.Compare(a.cost, b.cost) })
	return passed, nil
}

func (m *mutant) isReachedBy(t *test) bool { return slices.Contains(t.reaches, fmt.Sprint(m.number)) }

// hunt returns the mutants that no test kills.
func hunt(tests []*test, sample []*mutant) (alive []*mutant) {
	alive = slices.Clone(sample)
	for _, t := range tests {
		if dead := t.kill(slices.DeleteFunc(slices.Clone(alive), func(m *mutant) bool {
			return !m.isReachedBy(t)
		})); len(dead) > 0 {
			alive = slices.DeleteFunc(alive, func(m *mutant) bool { return slices.Contains(dead, m) })
			log.Printf("%d alive after %s", len(alive), t.command[len(t.command)-1])
		}
	}
	return alive
}

// kill returns the mutants that each make the test fail. It tries all at once, and halves only a group that fails,
// so that survivors cost little. One mutant may hide another, which can only lower the share that dies.
func (t *test) kill(group []*mutant) []*mutant {
	if len(group) == 0 {
		return nil
	}
	setting := chosenVariable + "="
	for _, m := range group {
		setting += fmt.Sprint(m.number, " ")
	}
	if _, _, err := t.run(2*time.Second+4*t.cost, setting); err == nil {
		return nil
	}
	if half := len(group) / 2; half > 0 {
		return slices.Concat(t.kill(group[:half]), t.kill(group[half:]))
	}
	return group
}
