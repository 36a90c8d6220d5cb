// Package sound plays short sounds through pacat, which works on PulseAudio and on PipeWire.
// Each sound has a process of its own, so nothing is open between sounds.
//
// The options are those of pacat 16.1.
package sound

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

const (
	maxAtOnce = 4
	// answerTime is how long the server may take, beside the sound's own length.
	answerTime = 4 * time.Second
)

// Load gives a sound of one channel, as signed 16-bit little-endian samples. It may wait for the disk.
type Load func() (pcm []byte, rate int, err error)

// Player plays sounds, and never blocks its caller.
type Player struct {
	// Warn hears of a failure, on any goroutine. It does not hear the same one twice in a row.
	Warn func(error)

	mu      sync.Mutex
	playing map[string]context.CancelFunc
	warned  string
}

// Play starts a sound, unless one with that name is still playing, or too many are.
func (p *Player) Play(name string, load Load) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.playing[name] != nil || len(p.playing) >= maxAtOnce {
		return
	}
	if p.playing == nil {
		p.playing = map[string]context.CancelFunc{}
	}
	ctx, stop := context.WithCancel(context.Background())
	p.playing[name] = stop
	go func() {
		defer stop()
		pcm, rate, err := load()
		if err == nil {
			err = play(ctx, pcm, rate)
		}
		p.mu.Lock()
		delete(p.playing, name)
		news := err != nil && ctx.Err() == nil && err.Error() != p.warned
		if news {
			p.warned = err.Error()
		}
		p.mu.Unlock()
		if news {
			p.Warn(fmt.Errorf("cannot play a sound: %w", err))
		}
	}()
}

// Silence ends every sound.
func (p *Player) Silence() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, stop := range p.playing {
		stop()
	}
}

// Check plays an empty sound, and says why that fails.
func Check() error { return play(context.Background(), nil, 16000) }

func play(ctx context.Context, pcm []byte, rate int) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime+time.Duration(len(pcm)/2)*time.Second/time.Duration(rate))
	defer cancel()
	// The role puts it under the mixer's "System Sounds". The latency bridges a busy machine's pauses; the default is up to 2 s.
	cmd := exec.CommandContext(ctx, "pacat", "--raw", "--format=s16le", "--channels=1", "--rate="+strconv.Itoa(rate),
		"--latency-msec=150", "--client-name=Mochi", "--stream-name=Mochi", "--property=media.role=event")
	cmd.Stdin, cmd.WaitDelay = bytes.NewReader(pcm), time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	said, err := cmd.CombinedOutput()
	switch cause, _, _ := strings.Cut(string(said), "\n"); {
	case err == nil:
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return errors.New("pacat is missing; install pulseaudio-utils (libpulse on Arch)")
	case ctx.Err() != nil:
		return errors.New("the sound server does not answer")
	default:
		return fmt.Errorf("no PulseAudio or pipewire-pulse server takes the sound (%s)", cmp.Or(cause, err.Error()))
	}
}
