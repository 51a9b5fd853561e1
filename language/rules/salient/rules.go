package salient

// The patterns here read a normalised text. The first rule that matches gives the category.
const (
	me  = `(?:i|we) `
	am  = `(?:i am|we are) `
	did = me + `(?:have |had )?`
	// not is a denial, or a mark of how things were or have become.
	not = `(?:do not |no longer |never |only |used to |do )?`

	// Kin matches a noun for someone close to the speaker.
	Kin = `wife|husband|partner|spouse|girlfriend|boyfriend|fianc[eé]e?|mother|father|mom|mum|dad|parents?|sister|brother|son|daughter|kids?|children|` +
		`aunt|uncle|cousin|niece|nephew|grand\w+|friend|boss|manager|colleague|coworker|teammate|neighbou?r|mentor|doctor|dentist|landlord|roommate|flatmate`
	kin = `(?:` + Kin + `|sibling|child|baby|twin|\w+-in-law|lead|co-worker|co-?founder|advis[eo]r|therapist|accountant|lawyer|client|vp|cto|ceo|director|head|intern|` +
		`dog|cat|puppy|kitten|pet|rabbit|horse|parrot)s?`
	occasion = `(?:meeting|appointment|interview|exam|flight|train|trip|vacation|holiday|wedding|party|conference|presentation|demo|review|launch|release|call|surgery|class|` +
		`lesson|session|workshop|seminar|lecture|reservation|concert|lunch|dinner|check-?up|retro|stand-?up|offsite|visit|event|race|sprint|birthday|anniversary)s?`
	system = `(?:backend|frontend|stack|api|app|database|db|codebase|repo|monorepo|project|service|cluster|pipeline|ci|infrastructure|website|product|team|company|startup|office)`
	// lifeEvent is what happens to, or holds of, a person, in the third person.
	lifeEvent = `(?:no longer |does not |has |is )?(?:lives?|works? (?:at|for|as|in)|moved|moving|joined|quit|retired|graduated|got (?:married|engaged|promoted)|studies|studying|teaches|` +
		`(?:likes?|loves?|hates?|prefers?)|speaks|owns|leads|manages|reports to|allergic|vegan|vegetarian|pregnant|on (?:\w+ )?leave|on (?:vacation|holiday|call)|in charge of|responsible for|approves|getting married)`
	errand = `(?:call|phone|email|text|buy|book|schedule|reschedule|pay|renew|pick up|drop off|order|cancel|submit|send|return|visit|attend|meet|apply|register|sign up|file|follow up|pack|mail|collect)`
	chore  = `(?:prepare|prep|finish|review|plan|organi[sz]e|clean|complete|arrange|research|study|practi[cs]e|read|grade|finali[sz]e|set up|work on|water|wash|go to the|take|do (?:my|the|some))`
	// deskWork, with no date, is mostly what the user has come to do with the assistant.
	deskWork = `(?:write|draft|update|check)`
	must     = me + `(?:will |do )?(?:need to|have to|have got to|got to|must|should|ought to|am supposed to) (?:remember to |make sure to )?`
	intend   = `(?:` + me + `(?:want|plan|hope|aim|intend|would like|would love|have always wanted) to|` + am + `(?:trying|planning|hoping|aiming|going|determined|looking) to)`
)

func taskRules() []rule {
	return []rule{
		withObject(reminder, 0, `remind (?:me|us) (?:(?:at|on|in|by|before|after|every|each|next|this|to(?:day|morrow|night)|later|\w+day)\b[^,]{0,30} )??(?:to|about)|(?:do not (?:let me )?forget|remember) to|(?:todo|to-do|reminder|action item) :|set a reminder (?:to|for)`),
		withObject(reminder, upcoming, `remind (?:me|us) (?:that|of)|do not forget(?: that)?`),
		listRule(),
		withObject(reminder, upcoming|repeated, `(?:`+must+`)(?:`+errand+`|`+chore+`|`+deskWork+`|ship|deliver|deploy|fix|get|make|bring|give|present|sign|be (?:at|in)|go to|hand in|release|migrate|\w+ (?:the|my|our))`),
		withObject(reminder, noHelpWanted, `i (?:will |do )?(?:need to|have to|have got to|got to|must) (?:remember to )?(?:`+errand+`|`+chore+`|`+deskWork+` my)`),
		withObject(reminder, upcoming, me+`(?:have )?promised`),
		whole(reminder, upcoming, `(?:the|my|our) (?:\S+ ){1,6}(?:is|are) due (?:[^t]\S*|t[^o]\S*|to\S+)|(?:the |my |our )?(?:\S+ ){0,3}deadline (?:\S+ ){0,6}(?:is|:|moved)|`+me+`have an? (?:\w+ ){1,3}(?:due|deadline)`),
	}
}

// listRule matches a request to put something on a list of things to do.
func listRule() rule {
	const verb, list = `(?:` + must + `|i (?:want|would like) to )?(?:add|put)`, `(?:to|on) (?:my|our|the) (?:\w+ )?(?:(?:to-?do|to do|task|shopping|grocery) list|to-?dos|tasks|calendar)`
	// The item's first word is no pronoun.
	return whole(reminder, 0, verb+` (?:(?:[^ti]\S*|i[^t]\S*|t[^h]\S*|the) (?:\S+ )*`+list+`|`+list+` : \S+)`)
}

func preferenceRules() []rule {
	const (
		like  = `(?:like|love|enjoy|prefer|hate|dislike|adore|detest|loathe|avoid|favou?r|care for)`
		liked = `(?:liked|loved|enjoyed|preferred|hated|disliked|adored|admired)`
		keen  = `(?:an? (?:\w+ )?fan of|into|fond of|keen on|obsessed with|passionate about|drawn to|partial to|hooked on|crazy about)`
		order = `(?:use|write|add|put|run|commit|push|include|answer|reply|respond|ask|call|keep|give|show|format|check|make|suggest|mention|send|start|end|prefer|delete|edit|touch|explain|cite|schedule|book|recommend)`
	)
	return []rule{
		withObject(preference, 0, `i `+not+`(?:tend to )?(?:usually |always |often )?`+like+`|we `+not+`prefer|i can not (?:stand|get enough of)|i would rather|i would prefer|i have (?:always|never|long) `+liked),
		withObject(preference, named, `i (?:did not `+like+`|(?:have )?`+liked+`|`+not+`(?:appreciate|admire))`),
		withObject(preference, 0, `i (?:am|am not|am no longer|used to be|have (?:always |never )?(?:been|become|gotten|got|grown)|find myself|have found myself|am getting|have been getting|got) (?:more |less |so |that |as )?`+keen),
		withObject(preference, 0, `i (?:have been|am|find myself|have found myself|(?:have )?(?:started|stopped)) (?:enjoying|loving|liking|preferring|disliking|avoiding|gravitating towards?)`),
		withObject(preference, 0, `i (?:have |am )?(?:started|starting|come|grown|begun|beginning) to (?:`+like+`|appreciate)|i have (?:grown|gotten|got|become) (?:tired|sick|bored) (?:of|with)|`+
			`i (?:have )?(?:lost (?:my )?(?:interest in|taste for)|gone off|fallen (?:in|out of) love with|(?:developed )?an? (?:\w+ )?(?:soft spot|taste|liking|preference|love|passion|dislike|appreciation) (?:for|of))`),
		withObject(preference, 0, `(?:one of )?my (?:\S+ )?(?:favou?rites?|preferred|preference|go-to) (?:\S+ ){0,5}?(?:is|are|has to be|would be)`),
		whole(preference, 0, notPronoun+`(?:\S+ ){0,5}(?:(?:is|are|has become) (?:one of )?my (?:\S+ )?(?:favou?rites?|go-to)|(?:has|have|is|are) (?:grown|growing) on me|(?:is|are) not my (?:thing|cup of tea))`),
		withObject(preference, 0, `we (?:do not allow|never allow|require)`),
		whole(preference, 0, `do not `+order+` (?:\S+ ){1,4}in (?:my|our|any|your)`),
		withObject(preference, 0, `(?:always|never|do not ever) `+order+`|(?:from on|going forward|in (?:the )?future)(?: ,)?(?: do not| always| never)? (?:`+order+`|i want|address|speak|be|stop)(?: your)?`),
	}
}

// notPronoun is a first word other than "it", "that", "this", "they", "he" and the like.
const notPronoun = `(?:[^itshwy]\S*|i[^t ]\S*|it\S+|t[^h]\S*|the|th[^aieo]\S*|thai|s[^h]\S*|sh[^e]\S*|h[^e]\S*|he[^r ]\S*|w[^h]\S*|y[^o]\S*|yog\S*) `

func selfRules() []rule {
	const (
		role = `(?:\w{2,}(?:er|or|ist|ian|ant|ent)|nurse|chef|architect|analyst|pilot|coach|dev|ceo|cto|lead|mom|mum|dad|vegan|vet|mechanic|attorney|night owl|\w+ person)`
		diet = `(?:vegan|vegetarian|pescatarian|diabetic|coeliac|celiac|(?:lactose|gluten)[ -](?:intolerant|free)|colou?r-?blind|deaf|dyslexic|autistic|left-handed|pregnant|married|engaged|divorced|retired|self-employed|sober)`
		own  = `(?:name|surname|nickname|pronouns|birthday|anniversary|age|address|e-?mail|number|time ?zone|job|title|role|employer|salary|rent|mortgage|budget|blood type|size|major|degree|hometown|` +
			`language|username|handle|hobby|hobbies|goal|target|resolution|dream|ambition)s?`
		gear = `(?:car|bike|laptop|phone|computer|editor|shell|os|bank|gym|school|university|house|flat|apartment)`
	)
	return []rule{
		whole(open, 0, `i (?:am|have (?:always )?been|went|became) (?:not |no longer )?(?:an? )?`+diet+`|i (?:am|turned) \d\d(?: years old| ,| and)|i am \S+ (?:weeks|months) pregnant|(?:my \w+ and i are|we are|i am) expecting (?:a baby|twins|our)|i have (?:an? |type \S+ )?(?:\w+ )?(?:diabetes|asthma|adhd|allergy|allergies|arthritis|epilepsy|migraines|insomnia|intolerance|blood pressure)`),
		whole(open, 0, `i am (?:no longer )?an? (?:(?:[^bl]\S*|b[^i]\S*|bi[^tg]\S*|l[^io]\S*|li[^t]\S*) ){0,3}`+role+`|i am \w+ , an? (?:\S+ ){0,2}`+role+`|i am the (?:\S+ ){0,2}`+role+` (?:on|of|at|for)`),
		withObject(open, 0, `i am (?:allergic to|intolerant to|based in|originally from|from|fluent in|responsible for|in charge of)|i can not (?:eat|drink)|i (?:was born|grew up|was diagnosed|go by)|`+
			`i `+not+`(?:live (?:in|at|on|near|with)|work (?:at|for|as|in|from|on|with)|study|teach|speak|own|drive|play|manage|volunteer|commute|eat|drink|wear|report to)`),
		whole(open, 0, `i `+not+`(?:live alone|work remotely|smoke|drink|drive|have (?:any )?(?:kids|children|pets))|`+me+not+`have (?:got )?(?:an?|one|two|three|four|five|\d) (?:\S+ ){0,2}(?:`+kin+`|car|degree|phd|mortgage|garden)`),
		withObject(open, named, `call me|we live (?:in|near)|i am (?:using|running|on|reading|watching|listening to)|i have been (?:using|reading|watching|listening to|playing)`),
		withObject(open, noHelpWanted|named, `i `+not+`use|`+am+`(?:working on|building|developing|writing an?)`),
		withObject(open, named|repeated, `we `+not+`(?:use|run|deploy|host|ship|release|store|follow|meet)|we are using`),
		withObject(open, 0, `(?:i am|i have been) (?:learning|studying|training for|saving (?:up )?for|majoring in|living in|working (?:at|as|for)|taking (?:\w+ ){1,2}(?:lessons|classes))|i have (?:lived|worked) (?:in|at|for|as)`),
		withObject(open, 0, `i (?:usually|normally|always|never|typically) (?:go|run|walk|cycle|swim|work|take|wake|get up|sleep|cook|have (?:\w+ )?(?:coffee|tea|breakfast|lunch)|fly|travel|shop|order|write|use|drink|eat)`),
		whole(open, repeated, `i (?:am (?:not )?(?:available|free|off|out|in the office)|go|run|walk|cycle|swim|work|take|wake|get up|cook|train|meditate|practi[cs]e|visit|call|meet|see|pay|earn|spend|do|have an?|lift|read)`),
		whole(open, 0, `my (?:\S+ )?`+kin+` (?:\w+ )?is an? (?:\w+ )?`+role),
		withObject(open, 0, `my (?:\S+ ){0,3}`+own+` (?:(?:for|this|of) (?:\S+ ){1,4})?(?:is|are|will be|has changed to)|(?:my|our) (?:\S+ )?`+kin+`(?:'s \w+)? (?:, )?(?:\w+ )?(?:, )?(?:is (?:called|named)|`+lifeEvent+`)`),
		whole(open, named|dated|counted, `(?:my|our) (?:\S+ )?`+kin+`(?:'s \w+)? (?:\w+ )?(?:is|are|has|was born|will|starts|turns|turned|arrives)|my (?:\w+ )?`+gear+` is`),
		whole(open, named, notPronoun+`(?:\w+ )?is (?:my|our) (?:\S+ ){0,2}`+kin),
		whole(open, dated, `(?:i have |i need to remember )?(?:my )?\w+'s (?:birthday|anniversary) (?:is|coming up|on)`),
		withObject(open, named|counted, `(?:our (?:\w+ ){0,2}|(?:this|my) (?:\w+ )?)`+system+` (?:is (?:written in|built (?:on|with|in)|hosted|deployed|called|on|in|an?)|uses|runs (?:on|in)|lives (?:in|at))`),
	}
}

func eventRules() []rule {
	return []rule{
		// Decisions and changes.
		withObject(open, 0, did+`(?:decided(?: not)?(?: to| on| against| that)?|chose|chosen|opted (?:for|to)|settled on|went with|agreed (?:to|on)|(?:switched|migrated|upgraded) (?:\S+ ){0,3}?(?:to|from)|`+
			`(?:moved|relocated) (?:back |away |out )?(?:to|from|into|in with|house)|signed up for|enrolled (?:in|at)|adopted|gave up|given up|quit|resigned from|graduated (?:from|in|with)|took up|taken up|cancell?ed my|sold my)|(?:decision|decided|agreed) :|`+
			am+`(?:switching|migrating|moving|relocating) (?:\w+ )?(?:to|from)|`+am+`no longer|`+me+`no longer`),
		whole(open, 0, did+`(?:got|gotten|been|was) (?:married|engaged|divorced|promoted|laid off|fired|hired)|`+did+`(?:started|got|accepted|landed|left|lost) (?:an?|my) (?:new )?(?:job|role|position|business)`),
		withObject(open, 0, did+`(?:started|stopped|began) (?:taking|eating|drinking|learning|studying|working|going|playing|using)`),
		withObject(open, named, did+`(?:joined|left|hired)|let's (?:go with|stick with|standardi[sz]e on)`),
		whole(open, 0, me+`do not (?:live|work|smoke|drink|eat|play|use|own|need to `+errand+`) (?:`+notPronoun+`(?:\S+ )*)?(?:anymore|any more)`),

		// Goals and plans.
		withObject(open, 0, intend+` (?:visit|travel to|retire|become|quit|move to|lose|save (?:up|for|money)|cut (?:back|down) on|get (?:fit|in shape|better at)|pay off|buy an?|run an? (?:half )?marathon)`),
		withObject(open, repeated|priced, `(?:`+intend+` (?:keep|spend|save|limit|stay|walk|run|read|hit|reach|get|exercise|sleep|budget|set|cut|drink|write|go|do)|`+am+`(?:aiming for|budgeting))`),
		whole(open, counted|repeated, `(?:`+did+`set|`+am+`setting|`+intend+` set|i have) (?:myself )?(?:an?|my) (?:\S+ ){0,4}(?:goal|budget|target|limit)`),
		withObject(open, upcoming, `(?:`+intend+`|`+me+`will) (?:`+errand+`|`+chore+`|`+deskWork+`|be (?:in|at|away|out|off|on)|ship|launch|start|run|fly|go to|leave|deliver|move)|`+
			am+`(?:flying|going to|travell?ing|driving|heading|leaving|visiting|meeting|seeing|starting|launching|shipping|releasing|hosting|attending|presenting|giving|getting married|away|on (?:holiday|vacation|leave|call))`),
		withObject(open, named, am+`planning (?:an?|my|our|on)`),
		whole(open, upcoming, me+`have (?:got )?(?:an?|my|our) (?:\S+ ){0,3}`+occasion+`|(?:my|our) (?:\S+ ){0,3}`+occasion+` (?:\S+ ){0,4}(?:is|leaves|starts|lands|ends)|the (?:client|team|board|kick-?off) `+occasion+` is|`+
			`(?:the|my|our) (?:\S+ ){0,3}`+occasion+` (?:\S+ ){0,4}(?:moved|rescheduled|postponed|pushed|scheduled)`),

		// What was done or spent.
		whole(open, priced, did+`(?:spent|paid|bought|got|grabbed|did (?:spend|pay|buy)|picked up|ordered|purchased|had|ate|treated myself|ended up (?:spending|paying)|donated|lent|borrowed|owe)|`+notPronoun+`(?:\S+ ){0,5}(?:cost (?:me|us)|set me back)|my (?:\S+ ){1,5}(?:was|cost|came to)`),
		whole(open, counted, did+`(?:managed to |ended up )?(?:walk(?:ed|ing)?|ran|run|cycled|biked|swam|hiked|slept|logged|did|done|hit|took|taken|got|get|reached|clocked|lifted|lost|weighed?|tracked) (?:\S+ ){0,4}?(?:\d+k(?:m|g)?|steps|miles?|km|kilomet\w+|laps|hours of sleep|kg|kilos|lbs|pounds|reps|push-?ups)|my step count`),
		withObject(open, 0, did+`(?:bought|purchased|booked|submitted|renewed|finished (?:reading|watching|writing|my (?:thesis|degree|course|book|first \w+))|completed my|passed my|paid (?:my|the|off))`),
		whole(preference, named, `i read (?:\S+ ){1,10}(?:and|but) (?:i )?(?:loved|liked|enjoyed|hated|disliked) it`),
		withObject(open, named, did+`(?:(?:enjoyed|loved) (?:reading|watching)|watched|rewatched|visited|met|attended|finished|went to|flew to|listened to|started (?:reading|watching)|had (?:lunch|dinner|coffee|a \w+) with)`),
	}
}
