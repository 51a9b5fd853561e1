package data

import _ "embed"

// RelativeDates has a line for each word such as "ayer" in the Unicode CLDR: its language, its unit, how many
// of those it is from now, and itself, parted by tabs. relative_dates.mjs prints it.
//
//go:embed relative_dates.tsv
var RelativeDates string
