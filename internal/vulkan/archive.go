package vulkan

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// The files of an archive.
const (
	planFile    = "plan.json"
	kernelsFile = "kernels.spv"
	weightsFile = "weights.bin"
)

// IsArchive reports whether a file begins as a zip does.
func IsArchive(file string) bool { return strings.HasPrefix(file, "PK") }

// Archive returns the zip of a program. Nothing is compressed: weights gain little, and take long.
func (p *Program) Archive() (*bytes.Buffer, error) {
	plan, err := json.Marshal(p.Plan)
	if err != nil {
		return nil, err
	}
	const headers = 1 << 10
	file := bytes.NewBuffer(make([]byte, 0, len(plan)+len(p.Kernels)+len(p.Weights)+headers))
	archive := zip.NewWriter(file)
	firstDay := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // so that a model always gives the same file
	for _, member := range []struct {
		name string
		data []byte
	}{{planFile, plan}, {kernelsFile, p.Kernels}, {weightsFile, p.Weights}} {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: member.name, Method: zip.Store, Modified: firstDay})
		if err == nil {
			_, err = w.Write(member.data)
		}
		if err != nil {
			return nil, err
		}
	}
	return file, archive.Close()
}

// ReadArchive is the reverse of Archive. The program has passed Check.
// It refuses an archive that would take more than maxBytes, since a small one can unpack to any size.
func ReadArchive(file string, maxBytes int64) (*Program, error) {
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	p, room := &Program{}, maxBytes
	var plan []byte
	for _, member := range []struct {
		name string
		data *[]byte
		cost int64 // in memory, of each byte
	}{{planFile, &plan, planCost}, {kernelsFile, &p.Kernels, 1}, {weightsFile, &p.Weights, 1}} {
		*member.data, err = readMember(archive, member.name, room/member.cost)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", member.name, err)
		}
		room -= int64(len(*member.data)) * member.cost
	}
	p.Plan, err = decodePlan(plan)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", planFile, err)
	}
	return p, p.Check()
}

func readMember(archive *zip.Reader, name string, maxBytes int64) ([]byte, error) {
	named := slices.DeleteFunc(slices.Clone(archive.File), func(f *zip.File) bool { return f.Name != name })
	switch {
	case len(named) != 1: // tools differ in which of several they take
		return nil, fmt.Errorf("the zip has %d files of that name", len(named))
	case named[0].UncompressedSize64 > uint64(maxBytes):
		return nil, fmt.Errorf("its %d bytes need more than --max-memory allows", named[0].UncompressedSize64)
	}
	member, err := named[0].Open()
	if err != nil {
		return nil, err
	}
	defer member.Close()
	// The reader fails beyond the stated size. That may also be too large, so nothing is allocated by it.
	return io.ReadAll(member)
}

// entryPoints returns the names of those in a SPIR-V binary, whose instructions must fill it exactly.
func entryPoints(kernels []byte) (map[string]bool, error) {
	const (
		magic, headerSize = 0x07230203, 5 * WordSize
		opEntryPoint      = 15
		nameStart         = 3 * WordSize
	)
	if len(kernels) < headerSize || len(kernels)%WordSize != 0 || binary.LittleEndian.Uint32(kernels) != magic {
		return nil, errors.New("the kernels are not a SPIR-V binary")
	}
	names := map[string]bool{}
	for rest := kernels[headerSize:]; len(rest) > 0; {
		opcode := binary.LittleEndian.Uint16(rest)
		size := int(binary.LittleEndian.Uint16(rest[2:])) * WordSize
		if size == 0 || size > len(rest) {
			return nil, errors.New("the kernels end in the middle of an instruction")
		}
		if opcode == opEntryPoint && size > nameStart {
			name, _, _ := bytes.Cut(rest[nameStart:size], []byte{0})
			names[string(name)] = true
		}
		rest = rest[size:]
	}
	return names, nil
}
