package main

// These clips have fixed frame counts with no room to repeat the idle pose, so
// each starts and ends one step from it.
func emberEmotes() []clip {
	rays := func(reach int) []prop {
		l := []prop{
			glyph("mmmm aaaa").at(6-reach, 46),
			glyph("mm.. amm. .amm ..aa").at(8-reach, 32-reach),
			glyph("mm. amm .am ..a").at(15-reach/2, 19-reach),
		}
		r := opposite(l)
		for i := range r {
			r[i].art = r[i].art.flipped()
		}
		return append(l, r...)
	}
	return []clip{
		sequence("happy",
			bare(3).wide(21).showing(happy, smile).ms(80),
			bare(1).wide(18).lifted(4).showing(happy, grin).with(spark.at(10, 25), spark.at(51, 21)).ms(130),
			bare(2).lifted(3).showing(happy, grin).with(twinkle.at(7, 19), twinkle.at(52, 14)).ms(190),
			bare(4).wide(21.5).showing(happy, smile).with(mote.at(8, 15), mote.at(54, 10)).ms(130)),
		sequence("celebrate",
			bare(3).wide(21).showing(squeeze, cat).ms(100),
			ember(crownStream).wide(17.5).lifted(4).heated(bright).showing(happy, grin).
				with(twinkle.at(8, 15), twinkle.at(51, 12), spark.at(7, 38)).ms(90),
			ember(crownFlare).lifted(8).heated(bright).showing(happy, laugh).
				with(star.at(8, 6), star.at(47, 3), twinkle.at(3, 33), spark.at(57, 40), spark.at(7, 51)).ms(230),
			ember(crownFlare).flip().lifted(5).showing(happy, laugh).
				with(twinkle.at(8, 5), twinkle.at(51, 2), star.at(0, 28), star.at(55, 33), twinkle.at(4, 47)).ms(200),
			bare(4).wide(20.5).showing(happy, smile).
				with(mote.at(9, 3), mote.at(53, 1), spark.at(3, 27), spark.at(58, 32), mote.at(5, 44)).ms(150)),
		sequence("dance",
			bare(0).wide(21).leaning(-3).showing(happy, smile).ms(130),
			bare(2).flip().wide(19).lifted(2).shifted(-3).leaning(-10).showing(happy, grin).with(lick.at(42, 18), mote.at(49, 27)).ms(220),
			bare(0).wide(22).leaning(-4).showing(squeeze, cat).with(spark.at(44, 14), mote.at(50, 22)).ms(140),
			bare(2).wide(19).lifted(2).shifted(3).leaning(10).showing(wink, grin).with(lick.at(18, 18), mote.at(13, 27)).ms(220),
			bare(2).wide(22).leaning(3).showing(happy, cat).with(spark.at(17, 14), mote.at(12, 22)).ms(140),
			bare(4).wide(18.5).lifted(1).leaning(-3).showing(happy, smile).with(mote.at(17, 10)).ms(160)),
		sequence("surprise",
			bare(3).wide(21).showing(wide, dot).ms(70),
			ember(crownFlare).wide(17).lifted(3).showing(wide, gasp).with(emberStartle.at(50, 10)).ms(340),
			bare(4).wide(21).showing(wide, dot).with(spark.at(53, 6)).ms(170)),
		sequence("glow",
			bare(1).heated(bright).ms(140),
			bare(2).heated(blazing).glowing(1).showing(open, grin).with(rays(0)...).ms(150),
			bare(1).lifted(2).heated(blazing).glowing(2).showing(happy, grin).with(rays(3)...).ms(300),
			bare(3).heated(blazing).glowing(1).showing(happy, smile).
				with(mote.at(2, 44), mote.at(60, 44), spark.at(4, 25), spark.at(57, 25), mote.at(13, 12), mote.at(49, 12)).ms(170),
			bare(4).heated(bright).ms(150)),
		sequence("wiggle",
			bare(3).wide(21).leaning(-2).showing(happy, cat).ms(80),
			bare(2).wide(17).leaning(5).shifted(1).showing(squeeze, grin).ms(90),
			bare(2).flip().wide(23).leaning(-3).shifted(-1).showing(squeeze, cat).with(spark.at(45, 17), mote.at(13, 23)).ms(100),
			bare(1).wide(17.5).leaning(4).shifted(1).showing(squeeze, grin).with(spark.at(48, 12), mote.at(12, 18)).ms(90),
			bare(0).wide(21).leaning(-2).showing(happy, cat).with(mote.at(50, 8)).ms(100),
			bare(4).wide(18.5).showing(happy, smile).ms(120)),
		sequence("spin",
			bare(0).wide(20).turned(.5).ms(90),
			ember(crownSwept).wide(18).lifted(2).turned(1).with(spark.at(7, 24)).ms(70),
			bare(0).wide(18).lifted(4).turned(.9).fromBehind().with(mote.at(7, 19), spark.at(10, 14)).ms(70),
			bare(1).flip().wide(18.5).lifted(5).fromBehind().with(mote.at(14, 10), lick.at(46, 10)).ms(70),
			bare(0).wide(18).lifted(4).turned(.9).fromBehind().facing(left).with(spark.at(51, 9)).ms(70),
			ember(crownSwept).wide(18).lifted(2).turned(1).facing(left).with(mote.at(53, 6), spark.at(54, 24)).ms(70),
			bare(2).turned(-.3).showing(happy, grin).with(mote.at(55, 19)).ms(90),
			bare(4).wide(20.5).showing(happy, smile).ms(140)),
	}
}
