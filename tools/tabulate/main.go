// Command tabulate writes the table of properties that package bytecode embeds. Bytecode stores
// an operation's properties without names, and only the headers of a release tell their order.
//
//	go run ./tools/tabulate 17=INCLUDE 19=INCLUDE ... > internal/codec/bytecode/properties.txt
//
// Each INCLUDE is the folder that holds mlir/, and the releases are given oldest first.
package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	classStart    = regexp.MustCompile(`\nclass (\w+)GenericAdaptorBase \{`)
	operationName = regexp.MustCompile(`getOperationName\(\) \{\s*return ::llvm::StringLiteral\("([^"]+)"`)
	storageType   = regexp.MustCompile(`using (\w+)Ty = ([^;]+);`)
	arrayLength   = regexp.MustCompile(`^std::array<int32_t, (\d+)>$`)
	readerBody    = regexp.MustCompile(`(?s)LogicalResult (\w+)::readProperties\(.*?\n\}\n`)
	readerStep    = regexp.MustCompile(`propStorage = prop\.(\w+)|reader\.(read\w+)\((?:prop\.(\w+))?`)
)

// kinds gives the letter for each class of attribute; see the field type of package bytecode.
var kinds = map[string]string{
	"IntegerAttr": "i", "BoolAttr": "i", "FloatAttr": "f", "StringAttr": "s", "TypeAttr": "t", "UnitAttr": "u",
	"ArrayAttr": "l", "DictionaryAttr": "d", "SymbolRefAttr": "y", "FlatSymbolRefAttr": "y",
	"DenseI8ArrayAttr": "a", "DenseI16ArrayAttr": "a", "DenseI32ArrayAttr": "a", "DenseI64ArrayAttr": "a",
	"ElementsAttr": "e", "DenseElementsAttr": "e", "DenseIntElementsAttr": "e",
}

func main() {
	histories, last := map[string]string{}, map[string]string{}
	for _, arg := range os.Args[1:] {
		release, folder, _ := strings.Cut(arg, "=")
		layouts, err := layoutsIn(filepath.Join(folder, "mlir"))
		if err != nil {
			log.Fatal(err)
		}
		for name, layout := range layouts {
			if before, known := last[name]; !known || layout != before {
				histories[name] += " " + release + "=" + layout
			}
			last[name] = layout
		}
	}
	fmt.Println("# Written by tools/tabulate from the headers of each release. layouts.go describes the lines.")
	for _, name := range slices.Sorted(maps.Keys(histories)) {
		if strings.ContainsAny(histories[name], ":!") {
			fmt.Println(name + histories[name])
		}
	}
}

// layoutsIn returns the layout of each operation that the generated files below a folder define.
func layoutsIn(folder string) (map[string]string, error) {
	layouts := map[string]string{}
	return layouts, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		stem, isCode := strings.CutSuffix(path, ".cpp.inc")
		if err != nil || !isCode {
			return err
		}
		code, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(code), "GET_OP_CLASSES") {
			return err
		}
		header, err := os.ReadFile(stem + ".h.inc")
		addLayouts(layouts, string(header), string(code))
		return err
	})
}

func addLayouts(layouts map[string]string, header, code string) {
	readers := map[string]string{}
	for _, match := range readerBody.FindAllStringSubmatch(code, -1) {
		readers[match[1]] = match[0]
	}
	declarations := classStart.Split(header, -1)[1:]
	for i, class := range classStart.FindAllStringSubmatch(header, -1) {
		types := map[string]string{}
		for _, match := range storageType.FindAllStringSubmatch(declarations[i], -1) {
			types[match[1]] = strings.TrimPrefix(match[2], "::mlir::")
		}
		layouts[operationName.FindStringSubmatch(declarations[i])[1]] = layoutOf(readers[class[1]], types)
	}
}

func layoutOf(reader string, types map[string]string) string {
	var fields []string
	var native string // the property that is being read, if it is no attribute
	for _, step := range readerStep.FindAllStringSubmatch(reader, -1) {
		call, attr := step[2], step[3]
		length := arrayLength.FindStringSubmatch(types[native])
		switch {
		case call == "":
			native = step[1]
		case attr != "" && call == "readOptionalAttribute":
			fields = append(fields, attr+":"+cmp.Or(kinds[types[attr]], "x")+"?")
		case attr != "":
			fields = append(fields, attr+":"+cmp.Or(kinds[types[attr]], "x"))
		case length != nil && call == "readAttribute":
			fields = append(fields, native+":o")
		case length != nil && call == "readSparseArray":
			fields = append(fields, native+":"+length[1])
		case strings.HasPrefix(types[native], "LLVM::") && call == "readVarInt":
			fields = append(fields, native+":n")
		default:
			return "!"
		}
	}
	return strings.Join(fields, ",")
}
