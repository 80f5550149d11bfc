package bytecode

import (
	"bytes"
	"unsafe"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/heap"
	"tosa-opt/internal/support/hextext"
)

// Options say how to read.
type Options struct {
	// AllowUnregistered lets the operations of dialects that mlir-opt lacks pass through.
	AllowUnregistered bool
	// SkipFilePlaces leaves out each location that is only a line and a column, for a job
	// that prints none. No two are alike, so they take longer than all the rest. Messages still show them.
	SkipFilePlaces bool
}

type reader struct {
	// opLocation is at the location of the operation that is being read.
	opLocation cursor
	options    Options
	reading    *release.Reading

	version      uint64
	producerName string
	producer     producer

	// The tables of the file.
	file       []byte
	strings    []string
	dialects   []string
	names      []opName
	attrs      []entry[ir.Attr]
	types      []entry[ir.Type]
	properties []propertyEntry
	resources  []*ir.Resource // nil for one that is not builtin
	trailer    ir.Trailer

	numDistinct int64
	depth       int
	// spareText and spareValues are what the file may still make us allocate.
	spareText, spareValues int
	opReader
}

// Read returns the module in a file, and tells reading what the file says of its release.
// The IR refers to the source, which must outlive it.
func Read(source *diag.Source, reading *release.Reading, options Options) (*ir.Op, error) {
	given, whole := reading.Given, Options{AllowUnregistered: options.AllowUnregistered}
	// Passes change the module, so places are looked up in a fresh one, and only once a message needs them.
	source.Describe = describer(func() (*ir.Op, error) { return read(source, &release.Reading{Given: given}, whole) })
	return read(source, reading, options)
}

func read(source *diag.Source, reading *release.Reading, options Options) (module *ir.Op, err error) {
	defer catch(&err)
	file := hextext.BytesOf(source.Text)
	r := &reader{
		options: options, reading: reading, file: file, spareText: textAllowance(len(file)), spareValues: len(file),
	}
	c := &cursor{file: file}
	r.header(c)
	sections := r.sections(c)
	const bytesPerOperation = 8
	heap.Expect(sections[irSection].left() / bytesPerOperation)
	r.readStrings(sections[stringSection])
	r.readDialects(sections[dialectSection])
	r.readEntries(sections[entryOffsetSection], sections[entrySection])
	r.readProperties(sections[propertySection])
	r.readResources(sections[resourceOffsetSection], sections[resourceSection])
	module = r.module(sections[irSection])
	if len(r.trailer.External)+len(r.trailer.Dialects) > 0 {
		module.SetTrailer(&r.trailer)
	}
	if r.hasUnknownOps {
		ir.SurveyUnregistered(module)
	}
	return module, nil
}

func (r *reader) header(c *cursor) {
	c.bytes(uint64(len(Magic)))
	r.version = c.number()
	if r.version > newestVersion {
		c.failf("this is version %d of the format, and tosa-opt reads 0 to %d", r.version, newestVersion)
	}
	r.producerName = c.text()
	r.producer = producerNamed(r.producerName)
	switch {
	case r.reading.Given != 0:
		r.producer = producer{r.reading.Given, r.reading.Given}
	case r.producer.oldest == r.producer.newest || r.producer.oldest >= release.Default:
		r.reading.Given = r.producer.oldest
	case r.producer.oldest > release.Oldest:
		r.reading.SnapshotAfter = r.producer.oldest
	}
}

// text reads up to a zero byte.
func (c *cursor) text() string {
	size := bytes.IndexByte(c.file[c.pos:], 0)
	if size < 0 {
		c.failf("a text has no end: the file is cut short or spoiled")
	}
	return unterminated(c.bytes(uint64(size) + 1))
}

func unterminated(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)-1) }

// sections returns each section of the file. One that may be absent is then empty.
func (r *reader) sections(c *cursor) (sections [numSections]*cursor) {
	for c.left() > 0 {
		id, body := c.section()
		if id >= numSections || sections[id] != nil {
			body.failf("section %d is unknown or repeated", id)
		}
		sections[id] = &body
	}
	for id, section := range sections {
		if section != nil {
			continue
		}
		if id := sectionID(id); id <= irSection || id == propertySection && r.version >= versionOfProperties {
			c.failf("section %d is missing: the file is cut short or spoiled", id)
		}
		sections[id] = &cursor{c.file, c.pos}
	}
	return sections
}

// readStrings reads the sizes of the strings, last one first, and then the strings.
func (r *reader) readStrings(c *cursor) {
	sizes := list(c, (*cursor).number)
	r.strings = make([]string, len(sizes))
	for i := range r.strings {
		text := c.bytes(sizes[len(sizes)-1-i])
		if len(text) == 0 {
			c.failf("a string has no end")
		}
		r.strings[i] = unterminated(text)
	}
	c.requireEnd("the strings")
}

func (r *reader) stringAt(c *cursor, index uint64) string { return *at(c, r.strings, index, "string") }

func (r *reader) string(c *cursor) string { return r.stringAt(c, c.number()) }

func (r *reader) dialect(c *cursor) *string { return at(c, r.dialects, c.number(), "dialect") }

// readDialects reads the names of the dialects, and then those of their operations.
func (r *reader) readDialects(c *cursor) {
	r.dialects = list(c, func(c *cursor) string {
		index, hasVersion := c.flaggedIf(r.version >= versionOfDialectVersions, false)
		name := r.stringAt(c, index)
		if hasVersion {
			if _, version := c.section(); version.left() > 0 {
				version.failf("the dialect '%s' has a version, which only that dialect can read", name)
			}
		}
		return name
	})
	if r.version >= versionOfElidedLocations {
		r.names = make([]opName, 0, c.count())
	}
	for c.left() > 0 {
		dialect := *r.dialect(c)
		for range c.count() {
			index, registered := c.flaggedIf(r.version >= versionOfProperties, true)
			r.names = append(r.names, opName{dialect: dialect, short: r.stringAt(c, index), wasRegistered: registered})
		}
	}
}
