package catalog

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"tosa-opt/internal/passes"
)

var update = flag.Bool("update", false, "rewrite docs/passes.md")

const manualHead = `# Passes

<!-- Generated from the pass table by "make docs". -->

Each pass is a flag, and they run in the order of their flags. Options follow an ` +
	"`=`" + `, with spaces between them:
` + "`--canonicalize='top-down=false max-iterations=2'`" + `. A pass on functions runs on each of them, in parallel.
`

func manual() string {
	var page strings.Builder
	page.WriteString(manualHead)
	for _, group := range Groups {
		fmt.Fprintf(&page, "\n## %s\n", group.Title)
		for _, pass := range group.Passes {
			fmt.Fprintf(&page, "\n### `--%s`\n\n%s.", pass.Name, pass.Summary)
			for _, alias := range pass.Aliases {
				fmt.Fprintf(&page, " Also `--%s`.", alias)
			}
			page.WriteString("\n")
			if len(pass.Options) > 0 {
				page.WriteString("\n| Option | Default | Meaning |\n|---|---|---|\n")
			}
			for _, option := range pass.Options {
				fmt.Fprintf(&page, "| `%s` | %s | %s |\n", option.Name, option.DefaultText(),
					strings.ReplaceAll(option.Description(), "|", `\|`))
			}
		}
	}
	return page.String()
}

func TestManualIsCurrent(t *testing.T) {
	path := filepath.Join("..", "..", "docs", "passes.md")
	if *update {
		if err := os.WriteFile(path, []byte(manual()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(page), "\r\n", "\n") != manual() {
		t.Errorf("docs/passes.md does not match the pass table: run make docs (%v)", err)
	}
}

func TestNamesAreDistinct(t *testing.T) {
	for _, pass := range Passes {
		for _, name := range append([]string{pass.Name}, pass.Aliases...) {
			if found, err := Passes.Find(name); found != pass {
				t.Errorf("%s names another pass first (%v)", name, err)
			}
		}
	}
}

func TestHelpReadsAlike(t *testing.T) {
	for _, pass := range Passes {
		texts := []string{pass.Summary}
		for _, option := range pass.Options {
			texts = append(texts, option.Help)
		}
		for _, text := range texts {
			if text == "" || !unicode.IsUpper(rune(text[0])) || strings.HasSuffix(text, ".") {
				t.Errorf("%s: %q must begin with a capital and end without a full stop", pass.Name, text)
			}
		}
	}
}

func TestEmptyValueIsPrinted(t *testing.T) {
	pipeline := passes.NewPipeline(Passes)
	if err := pipeline.AddPass("inline", "default-pipeline="); err != nil ||
		!strings.Contains(pipeline.String(), "default-pipeline= ") {
		t.Errorf("%s would read back with the default (%v)", pipeline, err)
	}
}

// FuzzPipeline asks that any pipeline that is accepted prints as one that means the same.
func FuzzPipeline(f *testing.F) {
	for _, pass := range Passes {
		f.Add(pass.Name)
		for _, option := range pass.Options {
			f.Add(fmt.Sprintf("%s{%s=%s}", pass.Name, option.Name, option.DefaultText()))
		}
	}
	f.Add("builtin.module(func.func(cse, canonicalize{top-down=0 disable-patterns={a,b}}), any(cse), symbol-dce)")
	f.Add(`tosa-input-shape{args="arg0:2x16,arg2:64x9" func='main'}`)
	f.Add(`canonicalize{enable-patterns=)0 disable-patterns='"}'}`)
	f.Fuzz(func(t *testing.T, text string) {
		asOptions := passes.NewPipeline(Passes)
		if asOptions.AddPass("canonicalize", text) == nil && !strings.Contains(asOptions.String(), "canonicalize") {
			t.Fatalf("options %q lost the pass", text)
		}
		first, second := passes.NewPipeline(Passes), passes.NewPipeline(Passes)
		if first.AddPipeline(text) != nil {
			return
		}
		if err := second.AddPipeline(first.String()); err != nil || second.String() != first.String() {
			t.Fatalf("%q prints as %q, which reads as %q (%v)", text, first, second, err)
		}
	})
}
