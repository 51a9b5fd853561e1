package compare

var (
	// soleModifiers make any noun single-valued: one favourite film, one main editor.
	soleModifiers = stems(`favorite main primary default preferred current best top official goto usual`)
	// settingNouns have one value at a time, which may be any word.
	settingNouns = stems(`name surname nickname username handle title email address number password passcode pin code timezone
		pronoun birthday age height weight size color language locale currency status state stage phase level priority
		version branch region port host hostname domain url endpoint path directory folder format encoding license mode
		font shell editor ide browser os database framework provider plan tier venue location deadline budget salary
		major diet religion mascot codename slogan motto logo model engine backend runtime policy strategy method type`)
	// soleNouns are held by one person or thing at a time, which is given by its name.
	soleNouns = stems(`manager boss doctor dentist therapist landlord landlady accountant lawyer vet barber hairdresser trainer
		coach mentor advisor adviser physio pediatrician nanny ceo cto cfo coo president chair head lead owner maintainer
		director captain contact assignee principal mayor oncall bank insurer insurance carrier gym school university
		employer company team car phone laptop computer pharmacy supplier vendor registrar capital headquarters`)
	// manyNouns hold many values, however the sentence is worded.
	manyNouns = stems(`friend colleague coworker teammate neighbor cousin client customer student classmate acquaintance
		relative goal hobby interest skill task todo note idea reminder allergy wish dream tip lesson rule fact memory item
		entry quote thought question problem issue bug error risk concern decision feature requirement example reason
		option like dislike project book recipe log event observation learning habit strength weakness`)
	// kinNouns are those of which a person may have several, but often speaks as of one.
	kinNouns = stems(`sister brother son daughter child aunt uncle niece nephew grandmother grandfather cat dog pet roommate flatmate`)
	// occasionNouns recur under one name, so that "the meeting" may be another one next month.
	occasionNouns = stems(`meeting call appointment flight train party lunch dinner interview exam match game trip visit delivery`)
	// numberedNouns take a number that is a setting, not the id of one in a series.
	numberedNouns = stems(`port version v floor grade level size room gate terminal platform extension desk year tier`)
	// classNouns may be left out before an id: "ticket OPS-4" is "OPS-4".
	classNouns = stems(`ticket issue bug task story pr order invoice case incident`)
	// scopeNouns limit a statement to a time or a setting.
	scopeNouns = stems(`weekend weekday summer winter spring autumn morning afternoon evening night holiday work home school
		breakfast lunch dinner staging production development`)
	periods      = stems(`hour day week weekend month year morning afternoon evening night time quarter sprint summer winter spring autumn`)
	dwellings    = stems(`flat house home place village town city suburb countryside cottage farm studio condo street road avenue lane`)
	partnerNouns = stems(`wife husband spouse partner girlfriend boyfriend fiance`)
	// clubNouns can be joined without a change of employer.
	clubNouns = stems(`club gym choir band group team board committee society party league class course channel call meeting
		church library community project union association`)
	// tieNouns stand for the tie to a thing, so that "my Netflix subscription" ends with Netflix.
	tieNouns = stems(`occupation subscription membership member account plan habit lesson class course old contract project team`)

	occupations = texts(`accountant actor administrator analyst architect artist assistant attorney baker banker barber barista
		bartender builder carpenter cashier ceo cfo chef chemist cleaner clerk consultant contractor cook coo coordinator
		counsellor counselor cto dentist designer developer dev director doctor driver economist editor electrician engineer
		farmer firefighter freelancer hairdresser illustrator intern journalist lawyer lead lecturer librarian manager marketer
		mechanic midwife nurse officer paralegal paramedic pharmacist photographer physician physiotherapist pilot plumber pm
		postdoc producer professor programmer psychologist receptionist recruiter researcher salesperson scientist secretary
		soldier solicitor specialist student surgeon teacher technician tester therapist translator vet vp waiter waitress writer`)
	coders = texts(`engineer developer dev programmer`)

	// regions hold cities, and cities hold districts, so that two names may be one home.
	regions = texts(`africa america asia europe oceania scandinavia argentina australia austria bangladesh belgium brazil bulgaria
		canada chile china colombia croatia czechia denmark ecuador egypt england estonia ethiopia finland france germany ghana
		greece hungary iceland india indonesia iran iraq ireland israel italy japan kenya korea latvia lithuania malaysia mexico
		morocco netherlands holland nigeria norway pakistan peru philippines poland portugal romania russia scotland serbia
		slovakia slovenia spain sweden switzerland taiwan thailand turkey uganda ukraine uruguay vietnam wales zealand uk usa us
		alabama alaska arizona arkansas california carolina colorado connecticut dakota delaware florida georgia hawaii idaho
		illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi missouri
		montana nebraska nevada hampshire jersey ohio oklahoma oregon pennsylvania tennessee texas utah vermont virginia
		washington wisconsin wyoming ontario quebec alberta columbia bavaria catalonia andalusia tuscany sicily provence
		cornwall devon kent yorkshire queensland victoria kerala area`)
	districts = texts(`brooklyn manhattan queens bronx harlem soho camden hackney shoreditch islington brixton chelsea greenwich
		kreuzberg neukölln mitte montmartre shibuya shinjuku hollywood downtown`)

	// qualities are said of a thing without naming its value: "my favourite food is cheap".
	qualities = stems(`good great bad nice fine new old cheap expensive hard easy slow fast long short big small wrong right
		weak strong secret important ready busy popular rare common hot cold tight safe funny kind strict far close here away`)
)
