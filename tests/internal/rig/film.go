package rig

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"mochi/shm"
	"mochi/wl/protocol"
)

// Film records an output as a screen recorder does: a picture for each frame
// that the compositor draws, and none while the screen stands still.
type Film struct {
	c       *client
	output  Output
	source  protocol.Output
	manager protocol.ScreencopyManager
	shm     protocol.Shm

	buffer protocol.Buffer
	pixels []byte
	size   image.Point
	stride int
	bgr    bool

	ready   []protocol.ScreencopyFrame // asked for ahead, so that no round trip lies between two frames
	copying bool
	shots   []*Shot
	fixed   int               // how many of them have their channels in order
	limit   int               // 0: none
	see     func(*image.RGBA) // takes each frame in place of shots
}

// StartFilm starts to record an output that is not rotated, and waits for the first frame.
func (d *Desktop) StartFilm(output Output) *Film {
	d.t.Helper()
	return d.startFilm(&Film{output: output})
}

// Stream is StartFilm for a long recording, with the pointer in the picture. It
// lends each frame to see as it comes, on another goroutine, and keeps only one.
func (d *Desktop) Stream(output Output, see func(*image.RGBA)) *Film {
	d.t.Helper()
	return d.startFilm(&Film{output: output, see: see})
}

// Still is a picture of an output, with nothing blanked for the cursor. Unless the
// output is rotated, it is not resampled.
func (d *Desktop) Still(output Output) *Shot {
	d.t.Helper()
	if output.turned {
		shot, err := d.grab(output)
		d.must(err)
		return shot
	}
	f := d.startFilm(&Film{output: output, limit: 1})
	shot := f.Stop()[0]
	f.shots = nil // the Film lives until the clean-up
	return shot
}

func (d *Desktop) startFilm(f *Film) *Film {
	d.t.Helper()
	output := f.output
	f.c = d.connect(d.seatSocket())
	f.c.do(func() {
		f.shm.Object = f.c.bind(&protocol.ShmInterface, 1)
		f.manager.Object = f.c.bind(&protocol.ScreencopyManagerInterface, 2)
		for name := range f.c.outputs {
			candidate := protocol.Output{Object: f.c.registry.Bind(name, &protocol.OutputInterface, 4)}
			candidate.Listen(&protocol.OutputEvents{Name: func(name string) {
				if name == d.filmedAs(output) {
					f.source = candidate
				}
			}})
		}
	})
	f.c.do(func() {
		if !f.source.Exists() {
			d.t.Fatalf("there is no output %s to film", output.Name)
		}
		f.ask()
		if f.limit != 1 {
			f.ask()
		}
	})
	d.WaitFor("a frame of "+output.Name, func() bool { return len(f.Shots()) > 0 })
	return f
}

func (f *Film) ask() {
	var withCursor int32
	if f.see != nil {
		withCursor = 1
	}
	frame := f.manager.CaptureOutput(withCursor, f.source)
	frame.Listen(&protocol.ScreencopyFrameEvents{
		Buffer: func(format, width, height, stride uint32) {
			if !f.buffer.Exists() {
				f.allocate(format, int(width), int(height), int(stride))
			} else if size := image.Pt(int(width), int(height)); size != f.size {
				f.c.conn.Fail(fmt.Errorf("%s went from %v to %v while it was filmed", f.output.Name, f.size, size))
			}
			f.ready = append(f.ready, frame)
			f.copyNext()
		},
		Ready: func(_, _, _ uint32) {
			f.develop()
			f.copying = false
			frame.Destroy()
			if len(f.shots) != f.limit {
				f.copyNext()
				f.ask()
			}
		},
		Failed: func() { f.c.conn.Fail(errors.New("the compositor gives no picture of " + f.output.Name)) },
	})
}

func (f *Film) copyNext() {
	if f.copying || len(f.ready) == 0 {
		return
	}
	if len(f.shots) == 0 {
		f.ready[0].Copy(f.buffer)
	} else {
		f.ready[0].CopyWithDamage(f.buffer)
	}
	f.ready, f.copying = f.ready[1:], true
}

func (f *Film) allocate(format uint32, width, height, stride int) {
	const abgr, xbgr = 0x34324241, 0x34324258
	f.size, f.stride, f.bgr = image.Pt(width, height), stride, format != abgr && format != xbgr
	if f.bgr && format != protocol.ShmFormatArgb8888 && format != protocol.ShmFormatXrgb8888 {
		f.c.conn.Fail(fmt.Errorf("the rig cannot read pixel format %#x", format))
		return
	}
	fd, err := shm.Blank(image.Pt(stride/shm.BytesPerPixel, height))
	if err == nil {
		defer unix.Close(fd)
		f.pixels, err = unix.Mmap(fd, 0, stride*height, unix.PROT_READ, unix.MAP_SHARED)
	}
	if err != nil {
		f.c.conn.Fail(err)
		return
	}
	pool := f.shm.CreatePool(fd, int32(stride*height))
	f.buffer = pool.CreateBuffer(0, int32(width), int32(height), int32(stride), format)
	pool.Destroy()
}

func (f *Film) develop() {
	if f.see == nil || len(f.shots) == 0 {
		f.shots = append(f.shots, &Shot{Output: f.output, Image: image.NewRGBA(image.Rectangle{Max: f.size})})
	}
	picture := f.shots[len(f.shots)-1].Image
	for y := range f.size.Y {
		copy(picture.Pix[y*picture.Stride:][:picture.Stride], f.pixels[y*f.stride:])
	}
	if f.see != nil {
		f.order(picture)
		f.see(picture)
	}
}

// order turns the compositor's channels into opaque RGBA.
func (f *Film) order(picture *image.RGBA) {
	for pix := picture.Pix; len(pix) >= 4; pix = pix[4:] {
		pixel := binary.LittleEndian.Uint32(pix)
		if f.bgr {
			pixel = bits.ReverseBytes32(pixel) >> 8
		}
		binary.LittleEndian.PutUint32(pix, pixel|0xff<<24)
	}
}

// Shots gives the frames so far.
func (f *Film) Shots() []*Shot {
	f.c.mu.Lock()
	shots, err := slices.Clone(f.shots), f.c.conn.Err()
	f.c.mu.Unlock()
	if !f.c.closed {
		f.c.d.must(err)
	}
	// This is slow, so it is not done between two frames.
	for ; f.see == nil && f.fixed < len(shots); f.fixed++ {
		f.order(shots[f.fixed].Image)
	}
	return shots
}

// Stop ends the recording, and gives all its frames.
func (f *Film) Stop() []*Shot {
	f.c.close()
	_ = unix.Munmap(f.pixels)
	f.pixels = nil
	return f.Shots()
}

// ShowsOnly reports whether a picture holds, pixel for pixel, one frame that the
// Sight asks for, and else nothing but background.
func (d *Desktop) ShowsOnly(shot *Shot, want Sight) bool {
	d.t.Helper()
	found, err := d.art(want.Pack).sightings(shot, want.Clips, cmp.Or(want.Size, 128), want.Feet, want.Reach)
	d.must(err)
	if len(found) == 0 {
		return false
	}
	rest := &Shot{Output: shot.Output, Image: &image.RGBA{Pix: slices.Clone(shot.Image.Pix), Stride: shot.Image.Stride, Rect: shot.Image.Rect}}
	erase(rest, found)
	return rest.Drawn().Empty()
}

// KeepShot saves one picture where Keep would.
func (d *Desktop) KeepShot(label string, shot *Shot) {
	d.t.Helper()
	dir := cmp.Or(os.Getenv("MOCHI_TEST_KEEP"), filepath.Join(os.TempDir(), "mochi-failures"))
	path := filepath.Join(dir, strings.ReplaceAll(d.t.Name(), "/", "-")+"."+label+"."+shot.Output.Name+".png")
	d.must(shot.Save(path))
	d.t.Logf("picture: %s", path)
}
