// Prints relative_dates.tsv from the CLDR data that Node ships: node data/relative_dates.mjs
const languages = "ar da de es fi fr hi it ja ko nb nl pl pt ru sv tr uk zh".split(" ");
for (const language of languages) {
  const format = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  for (const [unit, farthest] of Object.entries({ day: 2, week: 1, month: 1, year: 1 })) {
    for (let offset = -farthest; offset <= farthest; offset++) {
      const phrase = format.format(offset, unit).toLowerCase().replaceAll("’", "'");
      if (!/\p{N}/u.test(phrase)) console.log([language, unit, offset, phrase].join("\t"));
    }
  }
}
