package app

import "mochi/behavior"

func (b backend) TellWork(news behavior.News, _ int) error {
	var err error
	if !b.app.loop.Call(func() { err = b.app.world.TellWork(news) }) {
		return errQuitting
	}
	return err
}
