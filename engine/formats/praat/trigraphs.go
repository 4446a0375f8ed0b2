package praat

import "sync"

// trigraphs maps the two characters after a backslash to the one that they stand for.
var trigraphs = sync.OnceValue(func() map[string]rune {
	runes := []rune(trigraphList)
	table := make(map[string]rune, len(runes)/3+'~'-' ')
	for r := '!'; r <= '~'; r++ {
		table[string(r)+" "] = r // as in "\% ", which keeps % from starting italics
	}
	delete(table, `\ `)
	for ; len(runes) > 0; runes = runes[3:] {
		table[string(runes[:2])] = runes[2]
	}
	return table
})

// trigraphList is what backslashTrigraphsToUnicode$ gives in Praat 6.3, three characters to an entry.
const trigraphList = "" +
	"!d¡\"l“\"p″\"r”' ’'1ˈ'2ˌ'^\u0301'a''p′+-±+v\u031f--–->→-^\u0304-h\u00ad-m−-v\u0320..⋯.3∴.c·.fˑ/d∕" +
	"0^\u030a0v\u03253v\u03399+\u05e29-ʢ9eʕ:-÷:^\u0308:fː:v\u0324<-←<<«<=⇐<>↔<_≤=/≠=3≡=>⇒=~≅>>»>_≥" +
	"?+\u05d0?-ʡ?d¿?gʔA\"ÄA'ÁA;ĄA^ÂA`ÀAeÆAlΑAoÅAt∀A~ÃB+\u05d1BeΒC%\u05e5C'ĆC+\u05e6C,ÇC<ČCiΧD+\u05d3D-Đ" +
	"D<ĎDeΔDv\u033bE\"ËE'ÉE;ĘE<ĚE^ÊE`ÈEpΕEr∃EtΗFIﬁFLﬂFiΦG+\u05d2G<ǦG^ʛGaΓH+\u05d4I\"ÏI'ÍI^ÎI`ÌIoΙJ+\u05d9" +
	"K%\u05daK+\u05dbKaΚL+\u05dcL/ŁLaΛLp£M%\u05ddM+\u05deMuΜN%\u05dfN'ŃN+\u05e0N<ŇN^\u0306NuΝNv\u032aN~Ñ" +
	"O\"ÖO'ÓO.ʘO/ØO:ŐO^ÔO`ÒOeɶOmΩOnΟO|∅O~ÕP%\u05e3P+\u05e4PiΠPsΨQ+\u05e7R+\u05e8R<ŘRoΡS'ŚS+\u05e1S<ŠSS§" +
	"SiΣT(\u0318T)\u0319T+\u05eaT<ŤTM™T^\u031dTaΤTeΘThÞTt⊥Tv\u031eU\"ÜU'ÚU:ŰU^ÛU`ÙUoŮUpΥUv\u033aV+\u05d5" +
	"Vr√W+\u05e9X+\u05d7XiΞY\"ŸY'ÝY+\u05d8Y=¥Z!ŻZ'ŹZ+\u05d6Z<ŽZeΖ[f[]f]^#⇑^9ˁ^?ˀ^Gᶭ^Hʱ^Mᵚ^Nᵑ^Yᶣ^^\u0302" +
	"^fᶠ^gˠ^hʰ^jʲ^lˡ^mᵐ^nⁿ^sˢ^wʷ^xˣ^yʸ^|↑_#⇓_u‿_|↓` ‘`^\u0300a\"äa'áa;ąa^âa_ªa`àabɒaeæalαan∧aoåapʼasɑatɐ" +
	"ayɒa~ãb^ɓbcʙbeβbfβbs\\bu•c'ćc,çc/¢c<čc=⊂cE\u05b5ccɕcfχciχcl♣cn\u031aco©ctɔcu¤cv\u031cd-đd.ɖd<ďd^ɗdd∂" +
	"deδdg°dhðdi♦dq\u05bce\"ëe'ée-ɘe;ęe<ěe=∈e^êe`èefɛepεeq⇔erɜetηeu€f.ɽf2ϕf5❀fdƒffɸfhɾfiφg<ǧg^ɠgaγgcɢgfɣ" +
	"gsɡh-ħhI\u05b4hO\u05b9h^ɦhcʜhe♥hjɧhr˞hsʊhtɥi\"ïi'íi-ɨi^îi`ìicɪidɿin∫ioιirʅj-ɟj^ʄjcʝkaκkbɞl-ɬl.ɭl/ł" +
	"laλlcʟli\u0361lzɮl~ɫmjɱmlɰmtɯmuμn'ńn.ɳn<ňncɴngŋni∩njɲno¬nuνnv\u032fn~ño\"öo'óo+⊕o-ɵo/øo2ϖo:őo^ôo_º" +
	"o`òoc∝oeœomωonοoo∞or∨ox⊗o~õpA\u05b7pf☞piπpsψqA\u05b8qU\u05bbr.ɻr<řrcʀre®rhɤriʁrlɺroρrtɹs'śs.ʂs2ςs<š" +
	"sE\u05b6sU\ufb35shʃsiσsp♠srɚssßsu∑swət.ʈt2ϑt<ťtSʧtaτteθtfθthþtm™tsʦu\"üu'úu-ʉu:űu^ûu`ùun_uoůupυuu∪" +
	"vO\ufb4bv^\u030cvsʋvtʌwtʍx^\u033dxiξxx×y\"ÿy'ýycʏytʎz!żz'źz.ʐz<žzcʑzeζzhʒ|-ǂ|1ǀ|2ǁ|f||v\u0329||¶" +
	"~<\u0334~^\u0303~v\u0330~~≈"
