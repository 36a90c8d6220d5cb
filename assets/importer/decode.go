package importer

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	_ "image/jpeg" // found under the name of a PNG in some packs
	_ "image/png"
	"io"

	_ "golang.org/x/image/webp"

	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// imageSize reads only the header, and refuses an image over the limits.
func (s *source) imageSize(file string) (size image.Point, err error) {
	err = s.with(file, manifest.MaxImageBytes, func(r io.Reader) error {
		buffered := bufio.NewReader(r)
		head, _ := buffered.Peek(64)
		if err := impostor(head); err != nil {
			return err
		}
		config, _, err := image.DecodeConfig(buffered)
		if err != nil {
			return unreadable(err)
		}
		size = image.Pt(config.Width, config.Height)
		return manifest.CheckImageSize(size)
	})
	return size, err
}

func (s *source) image(file string) (img image.Image, err error) {
	if _, err := s.imageSize(file); err != nil {
		return nil, err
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

func isLimit(err error) bool {
	var limit plain.LimitError
	return errors.As(err, &limit)
}

func checkFrames(count int) error {
	if count > manifest.MaxFrames {
		return plain.OverLimit("more than the limit of %d frames", manifest.MaxFrames)
	}
	return nil
}

func checkPixels(total int) error {
	if total > maxSourcePixels {
		return plain.OverLimit("the frames together are over the limit of %d megapixels", maxSourcePixels>>20)
	}
	return nil
}
