package main

// The props of Ember's scenes.
const (
	marshmallow glyph = `
		..SSSSSSS..
		.SWWWWWbbS.
		SWWWWWWbbtS
		StWWWWbbttS
		SWbbbbbbttS
		SWWWWWbbttS
		SWWWWWbbttS
		SWWWWWbbttS
		.SWWWbbttS.
		..SSSSSSS..`
	blaze glyph = `
		....r.....
		....rr....
		...rrar...
		...raar..r
		r.rramr.rr
		rrraymrrar
		raamyymaar
		ramyybymar
		ramybbymar
		.ramyymar.
		..rraarr..`

	moth glyph = `
		....sss.....sss....
		......ss...ss......
		.SS....SSSSS....SS.
		SttS.SSWWWWWSS.SttS
		StttSWWWWWWWWWStttS
		StsttWWKWWWKWWttstS
		StsstWWKWWWKWWtsstS
		.StttWpWWWWWpWtttS.
		..SSSSWWWKWWWSSSS..
		.StttSStWWWtSStttS.
		.StsttSSSSSSSttstS.
		..SttS.SsssS.SttS..
		...SS...SSS...SS...`
	mothShut glyph = `
		....sss.....sss....
		......ss...ss......
		.......SSSSS.......
		.....SSWWWWWSS.....
		....SWWWWWWWWWS....
		....SWWKWWWKWWS....
		...SSWWKWWWKWWSS...
		..SttWpWWWWWpWttS..
		.StttSWWWKWWWStttS.
		.StsstStWWWtStsstS.
		.StsttSSSSSSSttstS.
		.StttSSSsssSSStttS.
		..SSS...SSS...SSS..`
	mothFar    glyph = "ss.ss stSts .sss."
	mothSpeck  glyph = "s.s .s."
	sunglasses glyph = `
		KKKKKKKKKKK
		KcKKK.KcKKK
		.KKK...KKK.`

	crackle glyph = "a.......a .m.....m. ..y.a.y.. ...WWW... ..aWWWa.. ...WWW... ..y.a.y.. .m.....m. a.......a"

	kettle glyph = `
		............SSSSSSSS........
		..........SSssssssssSS......
		.........SsS........SsS.....
		.........SS....SS....SS.....
		.........SS..nnnnnn..SS.....
		nnn......SSnnWWccccnnSS.....
		nWcn.....nnnnnnnnnnnnnn.....
		.nWcn..nnWWccccccccccccnn...
		.nWcn.nWWWcccccccccccccccn..
		..nWcnnWWccccccccccccccccn..
		..nWccWWccccccWccWccccccccn.
		...nccWcccccccWWWWcccccccnn.
		...nccccccccccWWWWcccccccnn.
		....nnccccccccccccccccccnnn.
		.....nccccccccccccccccccnnn.
		......nnccccccccccccccnnnn..
		.......nnnnnnnnnnnnnnnnnn...
		.........SSSSSSSSSSSSSS.....`

	corn glyph = `
		..OOO..
		.ObyyO.
		ObybymO
		OymymaO
		ObybymO
		OymymaO
		ObybymO
		OymymaO
		ObybymO
		.OmmaO.
		..OtO..
		..OOO..`
	popcorn glyph = `
		...SSS...
		..SWWWS..
		.SSWWbSS.
		SWWbWmWWS
		SWWWmaWWS
		SbWbmbWbS
		.SSWWWSS.
		..SbbbS..
		...SSS...`
)
