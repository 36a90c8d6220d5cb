package font

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
)

// Glyphs are outlines copied out of the system's fonts, so that drawing reads no
// file and a font of 20 MB costs only the characters that are used.
type Glyphs struct{ outlines map[rune]outline }

// needShaping has the scripts that are wrong when drawn letter by letter from the
// left: those from Hebrew to Sinhala, and Tibetan, Myanmar, Khmer and Mongolian.
var needShaping = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0590, Hi: 0x0dff, Stride: 1}, {Lo: 0x0f00, Hi: 0x109f, Stride: 1}, {Lo: 0x1780, Hi: 0x18af, Stride: 1},
	{Lo: 0xfb1d, Hi: 0xfdff, Stride: 1}, {Lo: 0xfe70, Hi: 0xfefc, Stride: 1},
}}

// maxFonts bounds the files that are opened for a character that none has.
const maxFonts = 8

// Find gives the glyphs that the built-in font lacks for text, or nil if some
// are not to be had. It runs fc-match and reads files.
func Find(text string) *Glyphs {
	found := &Glyphs{map[rune]outline{}}
	wanted := lacking(text)
	if slices.ContainsFunc(wanted, func(r rune) bool { return unicode.Is(needShaping, r) }) {
		return nil
	}
	for len(wanted) > 0 {
		before := len(wanted)
		if wanted = found.copyFromBestFont(wanted); len(wanted) == before {
			return nil
		}
	}
	return found
}

// copyFromBestFont gives the characters that are still wanted afterwards.
func (g *Glyphs) copyFromBestFont(wanted []rune) []rune {
	// fontconfig may first have to index every font.
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	pattern := "sans-serif:medium:color=false:charset=" + strings.Trim(fmt.Sprintf("%x", wanted), "[]")
	answer, _ := exec.CommandContext(ctx, "fc-match", "--all", "--format=%{index} %{file}\n", pattern).Output()
	// The best may be of a kind that x/image cannot read, such as a bitmap or CFF2.
	tried, before := map[string]bool{}, len(wanted)
	for line := range strings.Lines(string(answer)) {
		if number, path, _ := strings.Cut(strings.TrimSpace(line), " "); !tried[path] {
			tried[path], wanted = true, g.copyFrom(path, number, wanted)
		}
		if len(wanted) < before || len(tried) == maxFonts {
			break
		}
	}
	return wanted
}

func (g *Glyphs) copyFrom(path, number string, wanted []rune) []rune {
	index, _ := strconv.Atoi(number)
	file, err := os.Open(path)
	if err != nil {
		return wanted
	}
	defer file.Close()
	collection, err := opentype.ParseCollectionReaderAt(file)
	if err != nil {
		return wanted
	}
	font, err := collection.Font(index & 0xffff) // the higher bits name an instance of a variable font
	if err != nil {
		return wanted
	}
	var buffer sfnt.Buffer
	return slices.DeleteFunc(wanted, func(r rune) bool {
		shape, there := loadOutline(font, &buffer, r)
		if there {
			g.outlines[r] = shape
		}
		return there
	})
}
