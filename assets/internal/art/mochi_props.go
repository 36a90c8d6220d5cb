package main

// The props of Mochi's scenes.
const (
	butterfly glyph = `
		.nnn.o.o.nnn.
		ncccn.O.ncccn
		ncWccnOnccWcn
		nccccnOnccccn
		.nccccOccccn.
		..nnnnOnnnn..
		.ncyycOcyycn.
		.ncycnOncycn.
		..nnn...nnn..`
	butterflyShut  glyph = "..nn.nn.. .nccnccn. .ncWnWcn. .nccOccn. ..ncOcn.. ..nnOnn.. ..nyOyn.. ...nOn..."
	butterflyFar   glyph = "nn.nn ncncn .nnn."
	butterflySpeck glyph = "n.n .n."

	bobber glyph = "...R... ..RRR.. .RrprR. .RrrrR. .OWWsO. ..OOO.."
	arrow  glyph = `
		n.......
		nn......
		nWn.....
		nWWn....
		nWWWn...
		nWWWWn..
		nWWWWWn.
		nWWWWWWn
		nWWWWnnn
		nWnnWWn.
		nn..nWWn
		.....nn.`

	cup glyph = `
		.nnnnnnnnnn.
		nWlllllllgcn
		nWcggggggccn
		nWWccccccccn
		nWWcWccWcccn
		nWcccWWccccn
		.nWcccccccn.
		.nWccccccnn.
		..nnnnnnnn..`

	fallenStar glyph = `
		.....T.....
		....TyT....
		....TyT....
		TTTTyWyTTTT
		TyyyWyyyyyT
		.TyKyyyKyT.
		..TyyKyyT..
		..TyyyyyT..
		.TyyyTyyyT.
		.TyTT.TTyT.
		.TT.....TT.`

	wand glyph = `
		..RRR..
		.RpppR.
		Rp...rR
		Rp...rR
		Rp...rR
		.RrrrR.
		..RrR..
		..RrR..
		..RrR..
		..RrR..
		..RrR..
		..RrR..
		..RrR..
		...R...`

	snail glyph = `
		............gg..gg
		............lg..lg
		....OOOOO....g..g.
		..OOtttttO...DDDD.
		.OttTOOOTtO.DllllD
		.OtTOttTOTO.DKllKD
		OttTOtOTOTODDKllKD
		OtTTOtOOTTODlllllD
		.OTTTOTTTODllllgD.
		..OOTTTOODllllgD..
		.DDlOOOllllllgD...
		DllllllllgggggD...
		.DDDDDDDDDDDDD....`

	paper       glyph = "nnnnnnnnnnnnn nWWWWWWWWWWWn nWWWWWWWWWWWn nWWWWWWWWWWWn nWWWWWWWWWWWn nWWWWWWWWWWcn nWWWWWWWWWccn nnnnnnnnnnnnn"
	paperFolded glyph = "nnnnnnnnn.... nWWWWWWncn... nWWWWWWnccn.. nWWWWWWnnnnn. nWWWWWWWWWWWn nWWWWWWWWWcn. nWWWWWWWWcn.. nnnnnnnnnn..."
	plane       glyph = `
		nnn..............
		nWWnnnn..........
		.nWWWWWnnnn......
		..nWWWWWWWWnnnn..
		..nnnnnnnWWWWWWnn
		..nccccccnnnnnn..
		...nccnnn........
		....nn...........`
	planeFar   glyph = "nnn..... nWWnnn.. .nWWWWnn .ncnnn.. ..n....."
	planeSpeck glyph = "nn. .cn"

	sprouted glyph = `
		..DDD....DDD..
		.DlllD..DllgD.
		..DllgDDlggD..
		...DDDggDDD...
		.....DlgD.....
		.....DlgD.....
		....oooooo....
		..oobbbbbbOO..
		.obWWbbbbbbsO.
		obWbbbbbbbbbsO
		obbKKbbbbKKbsO
		obbKKbbbbKKssO
		obppbbRRbbppsO
		obbbbbbbbbbssO
		.OsssssssssdO.
		..OOOOOOOOOO..`
	wateringCan glyph = `
		...........nnnn.....
		.........nnWWcn.nnn.
		.......nnWWcccnn...n
		.......nWccccccn...n
		.......nWcccyccn...n
		.n......nWcyyyccn.n.
		nWn.....nWccycccnn..
		nWcnnnnnnWccccccn...
		nccWWWWWWccccccnn...
		nccnnnnnnncccnnn....
		.nn.......nnn.......`

	snowflake   glyph = ".n. nWn .n."
	snowmanFace glyph = `
		....KK......KK
		....KK......KK
		.......OTT....
		..OOOTTyyT....
		OTTTTTTTTO....
		.....OOOO.....
		.....K.....K..
		......KKKKK...`
	bucket glyph = `
		...RRRRRRRR...
		..RpprrrrrrR..
		..RprrrrrrrR..
		..RprrrrrrrR..
		..RprrrrrrRR..
		.RprrrrrrrrRR.
		.RWWWWWWWWssR.
		RrrrrrrrrrrRRR
		.RRRRRRRRRRRR.`
	twig glyph = "...T........ ...TO....... TT.TO....... OOTTO....... ..OOTT...... ....OOTT.... ......OOTT.. ........OOTT ..........OO"
)
