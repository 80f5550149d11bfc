package vulkan

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
func ReadArchive(file string) (*Program, error) {
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	var members [3][]byte
	for i, name := range []string{planFile, kernelsFile, weightsFile} {
		members[i], err = readMember(archive, name)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
	}
	p := &Program{Kernels: members[1], Weights: members[2]}
	err = json.Unmarshal(members[0], &p.Plan)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", planFile, err)
	}
	return p, p.Check()
}

// readMember does not trust the size that the archive states, as fs.ReadFile would.
func readMember(archive fs.FS, name string) ([]byte, error) {
	member, err := archive.Open(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer member.Close()
	return io.ReadAll(member)
}

// entryPoints returns the names of those in a SPIR-V binary, whose instructions must fill it exactly.
func entryPoints(kernels []byte) (names []string, err error) {
	const (
		magic, headerSize = 0x07230203, 5 * WordSize
		opEntryPoint      = 15
		nameStart         = 3 * WordSize
	)
	if len(kernels) < headerSize || len(kernels)%WordSize != 0 || binary.LittleEndian.Uint32(kernels) != magic {
		return nil, errors.New("the kernels are not a SPIR-V binary")
	}
	for rest := kernels[headerSize:]; len(rest) > 0; {
		opcode := binary.LittleEndian.Uint16(rest)
		size := int(binary.LittleEndian.Uint16(rest[2:])) * WordSize
		if size == 0 || size > len(rest) {
			return nil, errors.New("the kernels end in the middle of an instruction")
		}
		if opcode == opEntryPoint && size > nameStart {
			name, _, _ := bytes.Cut(rest[nameStart:size], []byte{0})
			names = append(names, string(name))
		}
		rest = rest[size:]
	}
	return names, nil
}
