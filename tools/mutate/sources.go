package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
)

const modulePrefix = "tosa-opt/"

// source is a file with its types checked.
type source struct {
	path, text string
	fset       *token.FileSet
	file       *ast.File
	pkg        *types.Package
	info       *types.Info
}

// listedPackage is what `go list` says of a package.
type listedPackage struct {
	ImportPath, Export string
	GoFiles            []string
}

func (p listedPackage) paths() (paths []string) {
	for _, name := range p.GoFiles {
		paths = append(paths, path.Join(strings.TrimPrefix(p.ImportPath, modulePrefix), name))
	}
	return paths
}

// goTool runs a command of the go tool with the flags of `make build`, whose cache it so shares.
func goTool(command string, args ...string) ([]byte, error) {
	cmd := exec.Command("go", append([]string{command, "-trimpath"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", command, err, output)
	}
	return output, nil
}

func loadSources(wanted *regexp.Regexp) (sources []*source, err error) {
	listing, err := goTool("list", "-deps", "-export", "-json=ImportPath,Export,GoFiles", "./cmd/tosa-opt")
	if err != nil {
		return nil, err
	}
	fset, exports := token.NewFileSet(), map[string]string{}
	config := types.Config{
		Importer: importer.ForCompiler(fset, "gc", func(path string) (io.ReadCloser, error) {
			return os.Open(exports[path])
		}),
	}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		exports[p.ImportPath] = p.Export // a package is listed behind those that it imports
		if !strings.HasPrefix(p.ImportPath, modulePrefix) || !slices.ContainsFunc(p.paths(), wanted.MatchString) {
			continue
		}
		checked, err := check(p, fset, config)
		if err != nil {
			return nil, err
		}
		sources = append(sources, slices.DeleteFunc(checked, func(s *source) bool {
			return !wanted.MatchString(s.path)
		})...)
	}
	slices.SortFunc(sources, func(a, b *source) int { return strings.Compare(a.path, b.path) })
	return sources, nil
}

func check(p listedPackage, fset *token.FileSet, config types.Config) (sources []*source, err error) {
	pkg := types.NewPackage(p.ImportPath, "")
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Implicits: map[ast.Node]types.Object{},
		Defs: map[*ast.Ident]types.Object{},
	}
	var files []*ast.File
	for _, path := range p.paths() {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		files, sources = append(files, file), append(sources, &source{path, string(text), fset, file, pkg, info})
	}
	return sources, types.NewChecker(&config, fset, pkg, info).Files(files)
}

func (s *source) offset(pos token.Pos) int { return s.fset.Position(pos).Offset }

// spell returns a type as the file would write it.
func (s *source) spell(t types.Type) string {
	return types.TypeString(types.Default(t), func(pkg *types.Package) string {
		for _, spec := range s.file.Imports {
			if name := s.info.PkgNameOf(spec); name.Imported() == pkg {
				return name.Name()
			}
		}
		return ""
	})
}
