// Mutate measures how well the tests notice errors. It draws one-token changes to the code by a
// seed, compiles them all into one build, and runs the tests with some of them switched on.
// It runs in the root of the repository, and changes no file there.
package main

import (
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// computingFiles are those that decide values: the arithmetic, the folds, the lowerings and the releases.
const computingFiles = `^internal/(scalar|lowering|release)/|^internal/dialect/.*(simplify|kernels)`

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	count := flag.Int("count", 200, "how many mutants to draw")
	files := flag.String("files", computingFiles, "a regular expression for the paths of the files to mutate")
	flag.Parse()
	paths, err := regexp.Compile(*files)
	if err == nil {
		err = measure(paths, *seed, *count)
	}
	if err != nil {
		log.Fatal("mutate: ", err)
	}
}

func measure(paths *regexp.Regexp, seed uint64, count int) error {
	sources, err := loadSources(paths)
	if err != nil {
		return err
	}
	var candidates []*mutant
	for _, s := range sources {
		candidates = append(candidates, s.mutants()...)
	}
	sample := draw(candidates, seed, count)
	if len(sample) == 0 {
		return fmt.Errorf("no file that matches %s has anything to mutate", paths)
	}
	folder, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	tests, err := buildTests(folder, sample)
	if err != nil {
		return err
	}
	tests, err = survey(tests, filepath.Join(folder, "reached"))
	if err != nil {
		return err
	}
	alive := hunt(tests, sample)
	for _, m := range alive {
		verdict := "unreached"
		if slices.ContainsFunc(tests, m.isReachedBy) {
			verdict = "survived"
		}
		fmt.Printf("%s: %s\n", verdict, m)
	}
	fmt.Printf("%d of %d mutants died (seed %d, drawn from %d)\n",
		len(sample)-len(alive), len(sample), seed, len(candidates))
	return nil
}

// draw returns mutants that compile, numbered from 1 in the order of the text.
func draw(candidates []*mutant, seed uint64, count int) (sample []*mutant) {
	var places []int
	for _, place := range rand.New(rand.NewPCG(seed, 0)).Perm(len(candidates)) {
		if len(places) < count && candidates[place].compiles() {
			places = append(places, place)
		}
	}
	slices.Sort(places)
	for i, place := range places {
		candidates[place].number = i + 1
		sample = append(sample, candidates[place])
	}
	return sample
}
