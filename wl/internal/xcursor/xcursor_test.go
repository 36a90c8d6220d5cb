package xcursor

import (
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/adrg/xdg"
)

// file has a square of each size, filled with mark.
func file(mark uint32, sizes ...uint32) []byte {
	head, body := []uint32{magic, 16, 1, uint32(len(sizes))}, []uint32(nil)
	for _, size := range sizes {
		head = append(head, imageChunk, size, uint32(4*(4+3*len(sizes)+len(body))))
		body = append(body, 36, imageChunk, size, 1, size, size, size/2, 2, 0)
		body = append(body, slices.Repeat([]uint32{mark}, int(size*size))...)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, append(head, body...))
	return data
}

func TestLoadFollowsTheTheme(t *testing.T) {
	home := t.TempDir()
	for path, data := range map[string][]byte{
		"mine/index.theme":        []byte("\ufeff[Icon Theme]\r\nInherits = mine, parent\r\n"),
		"mine/cursors/openhand":   file(1, 24, 32, 48),
		"mine/cursors/fleur":      file(2, 24)[:100],
		"parent/cursors/grab":     file(3, 24),
		"parent/cursors/fleur":    file(4, 24),
		"default/cursors/default": file(5, 24),
	} {
		path = filepath.Join(home, "icons", path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", home)
	xdg.Reload()
	t.Setenv("XCURSOR_PATH", "~/absent:~/icons")
	t.Setenv("XCURSOR_THEME", "mine")
	for _, c := range []struct {
		names                []string
		size                 string
		scale                int
		mark                 byte
		wantWidth, wantScale int
	}{
		{[]string{"grab", "openhand"}, "", 1, 1, 24, 1},
		{[]string{"openhand"}, "30", 1, 1, 32, 1},
		{[]string{"openhand"}, "-5", 2, 1, 48, 2},
		{[]string{"fleur"}, "", 2, 4, 24, 1},
		{[]string{"default"}, "", 1, 5, 24, 1},
		{[]string{"absent"}, "", 2, 0xff, 24, 2},
	} {
		t.Setenv("XCURSOR_SIZE", c.size)
		if got := Load(c.names, c.scale); got.Pix[0] != c.mark || got.Size.X != c.wantWidth || got.Scale != c.wantScale {
			t.Errorf("%+v: mark %d, size %v, scale %d", c, got.Pix[0], got.Size, got.Scale)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(file(1, 2, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, ok := decode(bytes.NewReader(data), 2, 2)
		if ok && (len(c.Pix) != 4*c.Size.X*c.Size.Y || !c.Hotspot.In(image.Rectangle{Max: c.Size}) || c.Scale < 1) {
			t.Errorf("size %v, hotspot %v, scale %d, %d bytes", c.Size, c.Hotspot, c.Scale, len(c.Pix))
		}
	})
}
