package shm

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// maxSpare buffers serve the frames that are not kept: one on screen, one
	// that the compositor has yet to give back, and one to paint.
	maxSpare = 3
	// maxKeptBytes bounds the cache of one pool.
	maxKeptBytes = 2 << 20
)

// ErrBusy means that the compositor holds every buffer. Skip the frame.
var ErrBusy = errors.New("every buffer is in use")

// Handle is the compositor's name for a buffer.
type Handle interface{ Destroy() }

// Buffer holds one picture, which its key K identifies.
type Buffer[K comparable, H Handle] struct {
	Pix    []byte
	Handle H

	size       image.Point
	key        K
	held, kept bool
}

// Release records that the compositor has given b back.
func (b *Buffer[K, H]) Release() { b.held = false }

// Pool is a bounded set of buffers for one surface's pictures.
type Pool[K comparable, H Handle] struct {
	// Share tells the compositor of a new buffer, and sees to it that Release
	// is called. It must not keep fd.
	Share func(b *Buffer[K, H], fd int, size image.Point) H

	// Freed buffers stay, without pixels, so that regrowing allocates nothing.
	buffers []*Buffer[K, H]
}

// Acquire gives a buffer for the picture key, and counts it as the
// compositor's until Release. The caller attaches it exactly once, after
// painting it if it is stale. If keep is above 0 the picture joins a cache of
// that many, or of as many as fit, and takes another's place once that is full.
//
// A held buffer is not given out even for the same picture: two attachments may
// be answered by one release or by two, so it would never be known to be free.
func (p *Pool[K, H]) Acquire(key K, size image.Point, keep int) (b *Buffer[K, H], stale bool, err error) {
	var match, spare, cached *Buffer[K, H]
	spares, kept := 0, 0
	for _, b := range p.buffers {
		if b.size != size || b.key == key {
			b.kept = false
		}
		if b.size != size && !b.held {
			b.free()
		}
		switch {
		case b.Pix == nil:
			continue
		case b.held:
		case b.key == key:
			match = b
		case b.kept:
			cached = b
		default:
			spare = b
		}
		if b.kept {
			kept++
		} else {
			spares++
		}
	}
	keep = min(keep, maxKeptBytes/max(byteSize(size), 1))
	switch {
	case match != nil:
		b = match
	case cached != nil && 0 < keep && keep <= kept:
		b = cached
	case spare != nil:
		b = spare
	case spares < maxSpare:
		if b, err = p.grow(size); err != nil {
			return nil, false, err
		}
	case cached != nil:
		b = cached
	default:
		return nil, false, ErrBusy
	}
	b.key, b.held = key, true
	b.kept = keep > 0 && (b.kept || kept < keep)
	return b, match == nil, nil
}

func (p *Pool[K, H]) grow(size image.Point) (*Buffer[K, H], error) {
	fd, err := Blank(size)
	if err != nil {
		return nil, err
	}
	defer unix.Close(fd)
	// All of it is about to be painted, and a fault for each page would take longer than that.
	memory, err := unix.MmapPtr(fd, 0, nil, uintptr(byteSize(size)), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_POPULATE)
	if err != nil {
		return nil, fmt.Errorf("mapping shared memory: %w", err)
	}
	b := p.vacancy()
	b.Pix, b.size = unsafe.Slice((*byte)(memory), byteSize(size)), size
	b.Handle = p.Share(b, fd, size)
	return b, nil
}

func (p *Pool[K, H]) vacancy() *Buffer[K, H] {
	for _, b := range p.buffers {
		if b.Pix == nil {
			return b
		}
	}
	b := new(Buffer[K, H])
	p.buffers = append(p.buffers, b)
	return b
}

func (b *Buffer[K, H]) free() {
	if b.Pix == nil {
		return
	}
	b.Handle.Destroy()
	_ = unix.MunmapPtr(unsafe.Pointer(&b.Pix[0]), uintptr(len(b.Pix))) // fails only for a range that was never mapped
	*b = Buffer[K, H]{}
}

// Forget lets the cached pictures be painted over, or trimmed.
func (p *Pool[K, H]) Forget() {
	for _, b := range p.buffers {
		b.kept = false
	}
}

// Trim frees the buffers that are neither cached nor held.
func (p *Pool[K, H]) Trim() {
	for _, b := range p.buffers {
		if !b.kept && !b.held {
			b.free()
		}
	}
}

// Close frees every buffer. The pool can be used again.
func (p *Pool[K, H]) Close() {
	for _, b := range p.buffers {
		b.free()
	}
}
