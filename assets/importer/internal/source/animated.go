package source

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"image"
	"io"

	"mochi/assets/importer/internal/pixel"
	"mochi/assets/internal/manifest"
	"mochi/assets/plain"
)

// A patch is one frame of an animated image: the part of the screen that changes.
// Go's decoders read all frames at once or only the first, so each is handed to
// them as a still image of its own.
type patch struct {
	screen  image.Point
	area    image.Rectangle
	ms      int
	replace bool // its transparent pixels erase what is there
	after   disposal
	decode  func() (image.Image, error)
}

// disposal is what becomes of a patch before the next is drawn.
type disposal int

const (
	stays disposal = iota
	erased
	undone
)

// errStill is what a format's reader says of an image that has no animation.
var errStill = errors.New("a still image")

// patches reads a GIF, an APNG or an animated WebP, whatever the file is called.
func (s *Source) patches(file string, use func(patch) error) error {
	return s.with(file, manifest.MaxImageBytes, func(raw io.Reader) error {
		r := bufio.NewReader(raw)
		magic, _ := r.Peek(4)
		split := map[string]func(*bufio.Reader, func(patch) error) error{"GIF8": splitGIF, "\x89PNG": splitAPNG, "RIFF": splitWebP}[string(magic)]
		if split == nil {
			return errStill
		}
		isGIF, fault := string(magic) == "GIF8", unreadable(errors.New("it has no frames"))
		err := split(r, func(p patch) error {
			const fullColour = 4 << 20 // more would not fit in memory beside two screens
			if fault = manifest.CheckImageSize(p.screen); fault != nil {
				return fault
			} else if !isGIF && p.screen.X*p.screen.Y > fullColour {
				return plain.OverLimit("%dx%d is over the limit of %d megapixels for a frame of APNG or WebP", p.screen.X, p.screen.Y, fullColour>>20)
			}
			return use(p)
		})
		return cmp.Or(err, fault)
	})
}

// Footage is what the headers of an image tell.
type Footage struct {
	Size   image.Point
	Frames int
}

func (f Footage) Pixels() int { return f.Frames * f.Size.X * f.Size.Y }

// Measure counts frames without decoding them, and refuses an image over the limits.
func (s *Source) Measure(file string) (f Footage, err error) {
	err = s.patches(file, func(p patch) error {
		f = Footage{p.screen, f.Frames + 1}
		return CheckFrames(f.Frames)
	})
	if errors.Is(err, errStill) {
		config, err := s.imageConfig(file)
		return Footage{image.Pt(config.Width, config.Height), 1}, err
	}
	return f, err
}

// Play shows the frames of files that were measured, one file after the other.
func (s *Source) Play(files []string, show func(pixel.Picture)) error {
	for _, file := range files {
		var p player
		err := s.patches(file, func(next patch) error { return cmp.Or(s.Interrupted(), p.play(next, show)) })
		if errors.Is(err, errStill) {
			var img image.Image
			if img, err = s.Image(file); err == nil {
				whole := pixel.AsNRGBA(img)
				show(pixel.Picture{Img: whole, Anchor: pixel.BottomCentre(whole.Rect), MS: StillMS})
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// StillMS is the time of a frame that has none of its own.
const StillMS = 120

// player holds the screen on which patches are drawn, and the copy that it lends.
type player struct{ screen, shown *image.NRGBA }

func (p *player) play(next patch, show func(pixel.Picture)) error {
	if p.screen == nil {
		p.screen, p.shown = image.NewNRGBA(image.Rectangle{Max: next.screen}), image.NewNRGBA(image.Rectangle{Max: next.screen})
	}
	if !next.area.In(p.screen.Rect) {
		return unreadable(errors.New("a frame lies outside it"))
	}
	img, err := next.decode()
	if err != nil {
		return unreadable(err)
	}
	copy(p.shown.Pix, p.screen.Pix)
	if next.replace {
		pixel.Erase(p.shown, next.area)
	}
	pixel.Overlay(p.shown, next.area.Min.Sub(img.Bounds().Min), img)
	switch next.after {
	case stays:
		copy(p.screen.Pix, p.shown.Pix)
	case erased:
		pixel.Erase(p.screen, next.area)
	case undone:
	}
	if next.ms <= 10 {
		next.ms = 100 // as browsers do
	}
	show(pixel.Picture{Img: p.shown, Anchor: pixel.BottomCentre(p.shown.Rect), MS: next.ms})
	return nil
}

// take reads n bytes, but allocates only for those that are there.
func take(r io.Reader, n int) ([]byte, error) {
	var data bytes.Buffer
	if _, err := io.CopyN(&data, r, int64(n)); err != nil {
		return nil, unreadable(io.ErrUnexpectedEOF)
	}
	return data.Bytes(), nil
}
