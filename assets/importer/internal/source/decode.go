package source

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // found under the name of a PNG in some packs
	_ "image/png"
	"io"
	"slices"

	_ "golang.org/x/image/webp"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// imageConfig reads only the header, and refuses an image over the limits.
func (s *Source) imageConfig(file string) (config image.Config, err error) {
	err = s.with(file, manifest.MaxImageBytes, func(r io.Reader) (err error) {
		buffered := bufio.NewReader(r)
		head, _ := buffered.Peek(64)
		if err := impostor(head); err != nil {
			return err
		}
		if config, _, err = image.DecodeConfig(buffered); err != nil {
			return unreadable(err)
		}
		return manifest.CheckImageSize(image.Pt(config.Width, config.Height))
	})
	return config, err
}

// Image refuses what would not fit in memory: 16-bit colour takes twice the
// room, and Go decodes a progressive JPEG in four times as much.
func (s *Source) Image(file string) (img image.Image, err error) {
	const limit = 8 << 20
	costly := []color.Model{color.NRGBA64Model, color.RGBA64Model, color.Gray16Model, color.YCbCrModel, color.CMYKModel}
	config, err := s.imageConfig(file)
	if err != nil {
		return nil, err
	} else if _, paletted := config.ColorModel.(color.Palette); !paletted && config.Width*config.Height > limit && slices.Contains(costly, config.ColorModel) {
		return nil, plain.OverLimit("%s: %dx%d is over the limit of %d megapixels for JPEG and 16-bit colour; save it as a PNG with 8 bits a channel",
			file, config.Width, config.Height, limit>>20)
	}
	err = s.with(file, manifest.MaxImageBytes, func(r io.Reader) (err error) {
		var format string
		if img, format, err = image.Decode(bufio.NewReader(r)); err != nil {
			return unreadable(err)
		}
		if format == "webp" {
			img = fromVP8(img)
		}
		return nil
	})
	return img, err
}

func unreadable(err error) error {
	if errors.Is(err, image.ErrFormat) {
		return errors.New("not a PNG, WebP, GIF or JPEG image")
	}
	return fmt.Errorf("the image is damaged (%w)", err)
}

func IsLimit(err error) bool {
	return errors.As(err, new(plain.LimitError))
}

func CheckFrames(count int) error {
	if count > manifest.MaxFrames {
		return plain.OverLimit("more than the limit of %d frames", manifest.MaxFrames)
	}
	return nil
}

func CheckPixels(total int) error {
	if total > maxSourcePixels {
		return plain.OverLimit("the frames together are over the limit of %d megapixels", maxSourcePixels>>20)
	}
	return nil
}

func IsImage(file string) bool { return HasExt(file, ".gif", ".png", ".apng", ".webp") }
