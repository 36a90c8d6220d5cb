package assets

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"sync/atomic"
	"time"

	"mochi/assets/internal/folder"
	"mochi/behavior/species"
	"mochi/render"
)

const (
	// Beside those in use, about keptPictures stay decoded, within these bounds.
	keptPictures = 96
	minKeptBytes = 256 << 10
	maxKeptBytes = 16 << 20
	// A clip counts as in use for this long, so that those which alternate, as in a drag, all stay.
	inUseFor = 3 * time.Second
	// An image of more pixels than this may take longer to decode than a frame lasts.
	slowPixels = 256 << 10
	// A strip that would grow past this is kept as it is, and enlarged as it is drawn.
	maxEnlargedBytes = 8 << 20
	// A file that was gone may be back after this.
	retryAfter = 2 * time.Second
)

// likelyNext has, for a clip, those that are worth decoding ahead if they are slow.
var likelyNext = map[string][]string{
	species.ClipIdle:   {species.ClipPress, species.ClipPickup, species.ClipHeld},
	species.ClipPickup: {species.ClipHeld, species.ClipHeldLeft, species.ClipHeldRight},
	species.ClipHeld:   {species.ClipPutDown, species.ClipFall},
	species.ClipFall:   {species.ClipLand},
	species.ClipDoze:   {species.ClipSleep},
	species.ClipSleep:  {species.ClipWake},
	species.ClipClimb:  {species.ClipCling, species.ClipCorner},
	species.ClipCorner: {species.ClipHang, species.ClipHangWalk},
}

// Decoder runs a job on another goroutine, and then what that returns on the
// goroutine of the Pictures. A quick job must not wait for a slow one.
type Decoder func(slow bool, job func() (then func()))

// Pictures has a pack's pictures at the size at which they are drawn. It belongs
// to one goroutine, which it never holds up: a clip is decoded once it is asked for.
type Pictures struct {
	pack    *Pack
	size    image.Point // of the canvas as it is drawn
	decoder Decoder
	warn    func(error)
	closed  atomic.Bool

	strips  map[string]*strip // by clip
	decoded []*strip
	pose    *render.Picture
	bytes   int
	changes int
}

// strip holds the cells of one image, which several clips may share.
type strip struct {
	clip     folder.Clip       // the first clip that shows it
	pictures []*render.Picture // parallel to clip.Strip.Cells; nil unless decoded
	bytes    int
	used     time.Duration
	decoding bool
	failure  error
	failedAt time.Duration
}

// NewPictures keeps p's pictures for a canvas of that size, which is the pack's
// own for art that is not filtered. Warn hears once of each image that fails.
func (p *Pack) NewPictures(size image.Point, decoder Decoder, warn func(error)) *Pictures {
	c := &Pictures{pack: p, size: size, decoder: decoder, warn: warn, strips: make(map[string]*strip, len(p.files.Clips))}
	shared := map[*folder.Strip]*strip{}
	for _, clip := range p.files.Clips {
		if shared[clip.Strip] == nil {
			shared[clip.Strip] = &strip{clip: clip, used: -inUseFor}
		}
		c.strips[clip.Name] = shared[clip.Strip]
	}
	if p.idle.Canvas() == size {
		c.pose = p.idle
		return c
	}
	decoder(false, func() func() {
		pose := p.idle.Resampled(size)
		return func() { c.pose = pose }
	})
	return c
}

// Size gives the size that the pictures are kept for.
func (c *Pictures) Size() image.Point { return c.size }

// Pose gives the idle pose, which is ready sooner than any clip, or nil until then.
func (c *Pictures) Pose() *render.Picture { return c.pose }

// Changes grows whenever a picture comes or goes.
func (c *Pictures) Changes() int { return c.changes }

// Close calls off the decoding that has not begun.
func (c *Pictures) Close() { c.closed.Store(true) }

// Get gives one cell of a clip, or nil while that is being decoded. For one that
// cannot be had it gives the Pose. A decoded picture costs no allocation.
func (c *Pictures) Get(clip string, cell int, now time.Duration) *render.Picture {
	s := c.strips[clip]
	if s == nil {
		return c.pose
	}
	resumed := now-s.used >= inUseFor
	s.used = now
	c.decode(s, now)
	if resumed {
		c.decodeAhead(clip, now)
	}
	i, found := slices.BinarySearch(s.clip.Strip.Cells, cell)
	switch {
	case found && s.pictures != nil:
		return s.pictures[i]
	case !found || s.failure != nil:
		return c.pose
	}
	return nil
}

// decodeAhead takes no more than there is room for, or it would drop what it has just decoded.
func (c *Pictures) decodeAhead(clip string, now time.Duration) {
	room := maxKeptBytes / 2
	for _, name := range likelyNext[clip] {
		if s := c.strips[name]; s != nil && c.slow(s) && s.failure == nil {
			if room -= c.bytesAt(s, c.size); room >= 0 {
				s.used = max(s.used, now-inUseFor)
				c.decode(s, now)
			}
		}
	}
}

func (c *Pictures) bytesAt(s *strip, size image.Point) int {
	return 4 * size.X * size.Y * len(s.clip.Strip.Cells)
}

func (c *Pictures) slow(s *strip) bool {
	return s.clip.Strip.Size.X*s.clip.Strip.Size.Y > slowPixels || c.bytesAt(s, c.size)/4 > slowPixels
}

func (c *Pictures) decode(s *strip, now time.Duration) {
	if s.pictures != nil || s.decoding ||
		s.failure != nil && (errors.Is(s.failure, folder.ErrDamaged) || now < s.failedAt+retryAfter) {
		return
	}
	size := c.size
	if canvas := c.pack.Species.Canvas; size.Y > canvas.Y && c.bytesAt(s, size) > maxEnlargedBytes {
		size = canvas
	}
	s.decoding = true
	c.decoder(c.slow(s), func() func() {
		if c.closed.Load() {
			return nil
		}
		pictures, err := c.pack.decode(s.clip, size)
		return func() { c.finish(s, pictures, err) }
	})
}

func (c *Pictures) finish(s *strip, pictures []*render.Picture, err error) {
	if err != nil && s.failure == nil && !c.closed.Load() {
		c.warn(fmt.Errorf("pack %s: %w", c.pack.Species.ID, s.clip.Fault(err.Error())))
	}
	s.decoding, s.pictures, s.failure, s.failedAt, s.bytes = false, pictures, err, s.used, 0
	if err != nil {
		return
	}
	for _, picture := range pictures {
		s.bytes += picture.Bytes()
	}
	c.decoded, c.bytes = append(c.decoded, s), c.bytes+s.bytes
	c.changes++
}

// Trim drops the clips that have been out of use for longest, until the rest fit.
// It gives how many bytes that has let go.
func (c *Pictures) Trim(now time.Duration) (dropped int) {
	if c.bytes <= minKeptBytes || c.pose == nil {
		return 0
	}
	room := min(max(keptPictures*c.pose.Bytes(), minKeptBytes), maxKeptBytes)
	for {
		oldest, spare := -1, 0
		for i, s := range c.decoded {
			if now-s.used < inUseFor {
				continue
			}
			if spare += s.bytes; oldest < 0 || s.used < c.decoded[oldest].used {
				oldest = i
			}
		}
		if spare <= room {
			return dropped
		}
		s := c.decoded[oldest]
		c.decoded, s.pictures = slices.Delete(c.decoded, oldest, oldest+1), nil
		c.bytes, dropped = c.bytes-s.bytes, dropped+s.bytes
		c.changes++
	}
}
