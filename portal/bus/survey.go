package bus

import (
	"context"
	"errors"
	"slices"
	"time"
)

// surveyTimeout is how long Survey waits for the bus.
const surveyTimeout = 5 * time.Second

// Survey tells which of the names have an owner. It starts no service.
func Survey(names ...string) (owned map[string]bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), surveyTimeout)
	defer cancel()
	var present []string
	conn, err := Dial(ctx)
	if err == nil {
		err = conn.BusObject().Call(Daemon().Interface+".ListNames", 0).Store(&present)
	}
	switch {
	case ctx.Err() != nil:
		return nil, errors.New("the session bus does not answer")
	case err != nil:
		return nil, missing(err)
	}
	owned = map[string]bool{}
	for _, name := range names {
		owned[name] = slices.Contains(present, name)
	}
	return owned, nil
}
