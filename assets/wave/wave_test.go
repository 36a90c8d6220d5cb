package wave

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"
)

// file has a chunk of odd size before the others, as editors write it, and states too great a size for its data.
func file(encoding, channels, bits uint16, rate uint32, more, data []byte) []byte {
	header, _ := binary.Append(nil, order, format{encoding, channels, rate, 0, channels * bits / 8, bits})
	size := order.AppendUint32(nil, uint32(len(header)+len(more)))
	return slices.Concat([]byte("RIFF\xff\xff\xff\xffWAVELIST\x03\x00\x00\x00abc\x00fmt "), size, header, more, []byte("data\xff\xff\xff\xff"), data)
}

func floats(levels ...float32) []byte {
	data, _ := binary.Append(nil, order, levels)
	return data
}

func TestEveryEncodingGivesTheSameSound(t *testing.T) {
	want := []byte{0, 0x20, 0, 0xe0}
	for name, data := range map[string][]byte{
		"8 bits":        file(whole, 1, 8, 22050, nil, []byte{192, 64}),
		"stereo":        file(whole, 2, 16, 22050, nil, []byte{0, 0x60, 0, 0x20, 0, 0x80, 0, 0, 1}),
		"24 bits":       file(extensible, 1, 24, 22050, []byte{22, 0, 24, 0, 4, 0, 0, 0, whole, 0}, []byte{9, 0, 0x40, 9, 0, 0xc0}),
		"32 bits":       file(whole, 1, 32, 22050, nil, []byte{0, 0, 0, 0x40, 0, 0, 0, 0xc0}),
		"float":         file(float, 1, 32, 22050, nil, floats(0.5, -0.5)),
		"its own files": Wave{22050, []byte{0, 0x40, 0, 0xc0}}.Encode(),
	} {
		if w, err := Decode(data, 0.5); err != nil || w.Rate != 22050 || !bytes.Equal(w.PCM, want) {
			t.Errorf("%s: %+v, %v", name, w, err)
		}
	}
}

func TestLevelsStayInRange(t *testing.T) {
	w, err := Decode(file(float, 1, 32, 8000, nil, floats(9, float32(math.Inf(-1)), float32(math.NaN()))), 1)
	if err != nil || !bytes.Equal(w.PCM, []byte{0xff, 0x7f, 0, 0x80, 0, 0}) {
		t.Errorf("got %+v, %v", w, err)
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for cause, files := range map[string][][]byte{
		"export it as 16-bit WAV": {nil, []byte("OggS and so on and on"), file(2, 1, 16, 8000, nil, nil), file(whole, 6, 16, 8000, nil, nil), file(whole, 0, 0, 8000, nil, nil)},
		"8000 to 96000":           {file(whole, 1, 8, 0, nil, nil), file(whole, 1, 8, 96001, nil, nil)},
		"10 seconds":              {file(whole, 1, 8, 8000, nil, make([]byte, 80001))},
	} {
		for i, data := range files {
			if _, err := Decode(data, 1); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s, file %d: %v", cause, i, err)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(file(whole, 2, 16, 8000, nil, make([]byte, 9)))
	f.Add(file(extensible, 1, 32, 8000, []byte{22, 0, 32, 0, 4, 0, 0, 0, float, 0}, floats(1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := Decode(data, 1)
		if again, _ := Decode(w.Encode(), 1); err == nil && (len(w.PCM) > 2*len(data) || !bytes.Equal(again.PCM, w.PCM)) {
			t.Errorf("%d bytes gave %d, and then %d", len(data), len(w.PCM), len(again.PCM))
		}
	})
}
