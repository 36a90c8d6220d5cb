// Package wave reads and writes uncompressed WAV files. No other program ever parses a pack's sound.
package wave

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"

	"mochi/assets/plain"
)

// The limits of a sound, as docs/packs.md states them.
const (
	MaxBytes         = 2 << 20
	maxSeconds       = 10
	minRate, maxRate = 8000, 96000
)

// The encodings. An extensible file gives the true one further on.
const whole, float, extensible = 1, 3, 0xfffe

// Wave is a sound of one channel.
type Wave struct {
	Rate int
	PCM  []byte // signed 16-bit samples, little-endian
}

// format is the start of the "fmt " chunk.
type format struct {
	Encoding, Channels   uint16
	Rate, BytesPerSecond uint32
	Block, Bits          uint16
}

var (
	order       = binary.LittleEndian
	errEncoding = errors.New("not an uncompressed WAV file with one or two channels; export it as 16-bit WAV")
)

// Decode mixes a file's channels, and multiplies its samples by gain.
func Decode(file []byte, gain float64) (Wave, error) {
	var f format
	header, data := chunk(file, "fmt "), chunk(file, "data")
	_, err := binary.Decode(header, order, &f)
	if f.Encoding == extensible && len(header) >= 26 {
		f.Encoding = order.Uint16(header[24:])
	}
	width := int(f.Bits / 8)
	block := width * int(f.Channels)
	known := f.Encoding == whole && width <= 4 || f.Encoding == float && width == 4
	switch {
	case err != nil || !known || block == 0 || block != int(f.Block) || f.Channels > 2:
		return Wave{}, errEncoding
	case f.Rate < minRate || f.Rate > maxRate:
		return Wave{}, plain.OverLimit("%d samples a second are outside the limits of %d to %d", f.Rate, minRate, maxRate)
	case len(data)/block > maxSeconds*int(f.Rate):
		return Wave{}, plain.OverLimit("longer than the limit of %d seconds", maxSeconds)
	}
	w := Wave{Rate: int(f.Rate), PCM: make([]byte, 0, len(data)/block*2)}
	for ; len(data) >= block; data = data[block:] {
		w.Add(gain * (f.level(data[:width]) + f.level(data[block-width:block])) / 2)
	}
	return w, nil
}

// chunk gives a chunk's content. A program that wrote to a pipe may have stated too great a size.
func chunk(file []byte, name string) []byte {
	if len(file) < 12 || string(file[:4]) != "RIFF" || string(file[8:12]) != "WAVE" {
		return nil
	}
	for rest := file[12:]; len(rest) >= 8; {
		end := int(min(8+int64(order.Uint32(rest[4:])), int64(len(rest))))
		if string(rest[:4]) == name {
			return rest[8:end]
		}
		rest = rest[min(end+end%2, len(rest)):]
	}
	return nil
}

// level gives a sample as a share of full scale.
func (f format) level(sample []byte) float64 {
	switch {
	case f.Encoding == float:
		return float64(math.Float32frombits(order.Uint32(sample)))
	case len(sample) == 1:
		return float64(sample[0])/128 - 1
	}
	return float64(int16(order.Uint16(sample[len(sample)-2:]))) / (1 << 15)
}

// Add appends a sample, given as a share of full scale.
func (w *Wave) Add(level float64) {
	if math.IsNaN(level) {
		level = 0
	}
	w.PCM = order.AppendUint16(w.PCM, uint16(int16(min(max(math.Round(level*(1<<15)), math.MinInt16), math.MaxInt16))))
}

// Encode gives the sound as a file.
func (w Wave) Encode() []byte {
	size := func(n int) []byte { return order.AppendUint32(nil, uint32(n)) }
	header, _ := binary.Append(nil, order, format{whole, 1, uint32(w.Rate), uint32(2 * w.Rate), 2, 16}) // its size is fixed
	return bytes.Join([][]byte{[]byte("RIFF"), size(36 + len(w.PCM)), []byte("WAVEfmt "), size(len(header)), header, []byte("data"), size(len(w.PCM)), w.PCM}, nil)
}
