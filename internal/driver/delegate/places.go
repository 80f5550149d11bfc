package delegate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Places leads from the locations that the tool is given back to positions in the user's file.
type Places struct {
	source     *diag.Source
	lineStarts func() []int
	// given maps each spelling of a `loc` in the file to the position of its operation.
	given func() map[string]diag.Pos
	// alias, if set, is another name that the tool has for the file.
	alias string
}

// PlacesIn notes the locations of a module as it was read. Without one, it knows only lines and columns.
func PlacesIn(source *diag.Source, module *ir.Op) *Places {
	if module == nil {
		return newPlaces(source, nil)
	}
	var locations []ir.Loc
	for op := range module.Nested() {
		if op.Loc.Attr != nil {
			locations = append(locations, op.Loc)
		}
	}
	return newPlaces(source, locations)
}

// PlacesInText is for a file that the tool gets as it is.
func PlacesInText(source *diag.Source) *Places {
	places := newPlaces(source, nil)
	places.alias = "<stdin>"
	return places
}

func newPlaces(source *diag.Source, locations []ir.Loc) *Places {
	lineStarts := func() (starts []int) {
		offset := 0
		for line := range strings.Lines(source.Text) {
			starts = append(starts, offset)
			offset += len(line)
		}
		return starts
	}
	given := func() map[string]diag.Pos {
		byText := map[string]diag.Pos{}
		// The last operation of a layer wins, since its constants come first and have the same location.
		for _, loc := range locations {
			for _, text := range spellings(loc.Attr) {
				byText[text] = loc.Pos
			}
		}
		return byText
	}
	return &Places{source: source, lineStarts: sync.OnceValue(lineStarts), given: sync.OnceValue(given)}
}

// spellings returns `file:line:column` for each place in a location, or else the location in full.
func spellings(location *ir.Attr) (texts []string) {
	if location == ir.UnknownLoc {
		return nil
	}
	seen := map[*ir.Attr]bool{}
	location.Walk(func(a *ir.Attr) bool {
		isNew := a.Is(ir.LocationAttr) && !seen[a]
		seen[a] = true
		if isNew && a.Bits() == ir.FileLineColLoc {
			numbers := append(slices.Clip(a.Ints()), 0) // a line may lack its column
			texts = append(texts, fmt.Sprintf("%s:%d:%d", a.Str(), numbers[0], numbers[1]))
		}
		return isNew
	})
	if texts == nil {
		return []string{location.String()}
	}
	return texts
}

// find returns the position that one of the spellings stands for, or NoPos.
func (p *Places) find(text string) diag.Pos {
	if pos := p.inSource(text); pos != diag.NoPos {
		return pos
	}
	return p.given()[text]
}

func (p *Places) inSource(text string) diag.Pos {
	numbers, isOurs := strings.CutPrefix(text, p.source.Name+":")
	if !isOurs && p.alias != "" {
		numbers, isOurs = strings.CutPrefix(text, p.alias+":")
	}
	if !isOurs || p.source.Describe != nil {
		return diag.NoPos
	}
	lineText, columnText, _ := strings.Cut(numbers, ":")
	line, _ := strconv.Atoi(lineText)
	column, _ := strconv.Atoi(columnText)
	if line < 1 || line > len(p.lineStarts()) {
		return diag.NoPos
	}
	return diag.At(p.lineStarts()[line-1] + min(max(column-1, 0), len(p.source.Line(line))))
}

// Restore makes the operations that the tool has written point into the user's file, and not into its text.
// Unless locations are to be shown, it also takes them out of the operations that are kept as text.
func (p *Places) Restore(module *ir.Op, showsLocations bool) {
	known := map[*ir.Attr]ir.Loc{nil: {}}
	restored := func(location *ir.Attr) ir.Loc {
		if _, ok := known[location]; !ok {
			known[location] = p.restored(location)
		}
		return known[location]
	}
	restore := func(op *ir.Op) {
		op.Loc = restored(op.Loc.Attr)
		if op.IsOpaque() && !showsLocations {
			dropLocations(op.Def.Text)
		}
		for _, region := range op.Regions() {
			for _, block := range region.Blocks() {
				for i, arg := range block.Args() {
					block.SetArgLoc(i, restored(arg.Loc().Attr))
				}
			}
		}
	}
	restore(module)
	for op := range module.Nested() {
		restore(op)
	}
}

func (p *Places) restored(location *ir.Attr) ir.Loc {
	for _, text := range spellings(location) {
		if pos := p.find(text); pos != diag.NoPos {
			return ir.Loc{Pos: pos, Attr: location}
		}
	}
	return ir.Loc{Attr: location}
}

func dropLocations(text *ir.Text) {
	for _, extent := range text.Locations {
		clear(text.Pieces[extent[0]:extent[1]])
		if extent[0] > 0 && text.Pieces[extent[0]-1].Kind == ir.LiteralPiece {
			before := &text.Pieces[extent[0]-1]
			before.Text = strings.TrimSuffix(before.Text, " ")
		}
	}
	text.Locations = nil
}
