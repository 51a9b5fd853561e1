package terms

import "strings"

// stopWords are too common to say what a text is about.
var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`a an the this that these those some any each every such
		i me my mine myself you your yours yourself he him his himself she her hers herself it its itself
		we us our ours ourselves they them their theirs themselves
		what which who whom whose when where why how whats
		am is are was were be been being do does did done doing have has had having
		will would shall should can cannot could may might must
		and or but nor so if than then because while as at by for from in into of off on onto out over to up
		with about not no there here too very just also only again ever
		anything something please`) {
		set[word] = true
	}
	return set
}()

// irregular leads the forms that a stemmer cannot work out to their base. Forms
// that are more often another word (left, saw, rose) stay as they are.
var irregular = func() map[string]string {
	base := map[string]string{}
	for group := range strings.FieldsSeq(`become:became begin:began,begun break:broke,broken bring:brought build:built
		buy:bought catch:caught choose:chose,chosen come:came draw:drew,drawn drink:drank,drunk drive:drove,driven
		eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found fly:flew,flown forget:forgot,forgotten
		freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hear:heard hide:hid,hidden
		hold:held keep:kept know:knew,known lead:led learn:learnt lend:lent lose:lost make:made mean:meant meet:met
		pay:paid ride:rode,ridden run:ran say:said see:seen seek:sought sell:sold send:sent shoot:shot sing:sang,sung
		sit:sat sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen swim:swam,swum take:took,taken
		teach:taught tell:told think:thought throw:threw,thrown understand:understood wake:woke,woken wear:wore,worn
		win:won write:wrote,written child:children foot:feet man:men woman:women mouse:mice tooth:teeth wife:wives
		allergy:allergic color:colour,colours favorite:favourite,favourites neighbor:neighbour,neighbours
		mother:mom,mum father:dad`) {
		word, forms, _ := strings.Cut(group, ":")
		for form := range strings.SplitSeq(forms, ",") {
			base[form] = word
		}
	}
	return base
}()
