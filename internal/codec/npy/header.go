package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
)

const (
	magic = "\x93NUMPY"
	// longestHeader is all that version 1 can have. Only record types need more.
	longestHeader = 1<<16 - 1
)

// header is the Python dictionary in front of the elements.
type header struct {
	dtype       string
	columnMajor bool
	shape       []int
}

// readHeader takes versions 1 to 3, with the keys in any order.
func readHeader(r io.Reader) (h header, err error) {
	var start [len(magic) + 2]byte
	if _, err := io.ReadFull(r, start[:]); err != nil || string(start[:len(magic)]) != magic {
		return h, errors.New("it does not begin as one")
	}
	var length [4]byte
	lengthSize := len(length)
	if version := start[len(magic)]; version == 1 {
		lengthSize = 2
	}
	if _, err := io.ReadFull(r, length[:lengthSize]); err != nil ||
		binary.LittleEndian.Uint32(length[:]) > longestHeader {
		return h, fmt.Errorf("its header is missing, or longer than %d bytes", longestHeader)
	}
	text := make([]byte, binary.LittleEndian.Uint32(length[:]))
	if _, err := io.ReadFull(r, text); err != nil {
		return h, err
	}
	return parseHeader(string(text))
}

func parseHeader(text string) (h header, err error) {
	value := func(key, pattern string) string {
		match := regexp.MustCompile(`['"]` + key + `['"]\s*:\s*` + pattern).FindStringSubmatch(text)
		if match == nil {
			err = fmt.Errorf("its header has no plain '%s'", key)
			return ""
		}
		return match[1]
	}
	h.dtype, h.columnMajor = value("descr", `['"]([^'"]*)['"]`), value("fortran_order", `(True|False)`) == "True"
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(value("shape", `\(([\d\s,L]*)\)`), -1) {
		size, err := strconv.Atoi(digits)
		if err != nil {
			return h, fmt.Errorf("'%.30s' is not a size", digits)
		}
		h.shape = append(h.shape, size)
	}
	return h, err
}
