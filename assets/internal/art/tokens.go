package main

// omen is something small that floats beside a creature; each has its own glyphs.
type omen int

const (
	snoreTiny omen = iota
	snoreSmall
	snoreBig
	gleamSmall
	gleam
	loveTiny
	love
	sigh
	tuneTiny
	tune
)

// token is an omen, and how far it has drifted out and up.
type token struct {
	omen    omen
	out, up int
}

// floating places the pose's tokens. In a small pose they shrink and keep close.
func (p pose) floating(glyphs map[omen]glyph) []prop {
	var props []prop
	for _, t := range p.tokens {
		if p.shrink > 0 || p.behind != noEdge {
			t = token{lesserOmens[t.omen], t.out / 2, t.up / 2}
		}
		art := glyphs[t.omen]
		props = append(props, art.centred(p.air.X-t.out, p.air.Y-t.up-len(art.rows())/2))
	}
	return props
}

var lesserOmens = map[omen]omen{
	snoreTiny: snoreTiny, snoreSmall: snoreTiny, snoreBig: snoreTiny,
	gleamSmall: gleamSmall, gleam: gleam, loveTiny: loveTiny, love: loveTiny, sigh: sigh, tune: tuneTiny, tuneTiny: tuneTiny,
}
