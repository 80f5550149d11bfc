package files

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// prepareRename gives a draft the owner, the extended attributes and the mode of the file that it is to replace.
// It reports whether renaming the draft over that file would then change nothing except the contents.
func prepareRename(draft *os.File, path string, previous fs.FileInfo) bool {
	stat, ok := previous.Sys().(*syscall.Stat_t)
	if !ok || stat.Nlink > 1 || draft.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		return false
	}
	return copyAttributes(path, draft.Name()) == nil && draft.Chmod(previous.Mode().Perm()) == nil
}

// copyAttributes makes the extended attributes of two files equal. The access list is one of them.
func copyAttributes(from, to string) error {
	wanted, err := attributesOf(from)
	if err != nil {
		return err
	}
	inherited, err := attributesOf(to)
	for name := range inherited {
		if _, isWanted := wanted[name]; !isWanted {
			err = errors.Join(err, unix.Removexattr(to, name))
		}
	}
	for name, value := range wanted {
		if had, has := inherited[name]; !has || had != value {
			err = errors.Join(err, unix.Setxattr(to, name, []byte(value), 0))
		}
	}
	return err
}

func attributesOf(path string) (map[string]string, error) {
	size, err := unix.Listxattr(path, nil)
	if errors.Is(err, unix.ENOTSUP) || err == nil && size == 0 {
		return nil, nil
	}
	const longest = 64 << 10 // the kernel's limit, for the list and for a value
	buffer := make([]byte, longest)
	size, err = unix.Listxattr(path, buffer)
	if err != nil {
		return nil, err
	}
	attributes := map[string]string{}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(c rune) bool { return c == 0 }) {
		size, err := unix.Getxattr(path, name, buffer)
		if err != nil {
			return nil, err
		}
		attributes[name] = string(buffer[:size])
	}
	return attributes, nil
}
