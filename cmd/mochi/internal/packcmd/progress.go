package packcmd

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// progress is one line that counts the characters of an import. It shows only on
// a terminal, and only if there are several.
type progress struct {
	out   io.Writer
	total int
}

func newProgress(out io.Writer, total int) progress {
	if file, ok := out.(*os.File); ok && total > 1 && isTerminal(file) {
		return progress{out, total}
	}
	return progress{io.Discard, total}
}

const eraseLine = "\r\x1b[K"

// show cuts the name, since a line that wraps cannot be erased.
func (p progress) show(index int, name string) {
	fmt.Fprintf(p.out, "%sImporting %d of %d: %.24s", eraseLine, index+1, p.total, name)
}

func (p progress) clear() { fmt.Fprint(p.out, eraseLine) }

func isTerminal(file *os.File) bool {
	_, err := unix.IoctlGetTermios(int(file.Fd()), unix.TCGETS)
	return err == nil
}
