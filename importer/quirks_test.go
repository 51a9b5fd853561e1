package importer_test

import (
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer"
)

func encodedAs(e encoding.Encoding) func(string) string {
	return func(text string) string {
		saved, _ := e.NewEncoder().String(text)
		return saved
	}
}

var waysOfSaving = map[string]func(string) string{
	"clean":             asIs,
	"mark":              func(text string) string { return "\ufeff" + text },
	"CRLF":              func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"blank lines":       func(text string) string { return "\n" + text + "\n\n" },
	"UTF-16":            encodedAs(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE, no mark": encodedAs(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
	"Windows-1252":      encodedAs(charmap.Windows1252),
	"gzip":              gzipped,
}

func TestATableReadsTheSameAsASpreadsheetSavesIt(t *testing.T) {
	for name, saved := range map[string]string{
		"semicolons":    "content;date;importance\nTea, not coffee;2024-03-14;0,8\n",
		"tabs":          "content\tdate\timportance\nTea, not coffee\t2024-03-14\t80%\n",
		"sep line":      "sep=;\ncontent;date;importance\nTea, not coffee;2024-03-14;0.8",
		"header case":   " Content ,Created At (UTC),IMPORTANCE\n\"Tea, not coffee\",2024-03-14,0.8\n",
		"title rows":    "Memories,,\nExported in March\n\ncontent,date,importance\n\"Tea, not coffee\",2024-03-14,0.8\n",
		"empty rows":    "content,date,importance\n\n,,\n\"Tea, not coffee\",2024-03-14,0.8,,\n , ,\n",
		"all quoted":    "\"date\", \"text\", \"importance\"\n\"2024-03-14\", \"Tea, not coffee\", \"0.8\"\n",
		"total row":     "content,date,importance\n\"Tea, not coffee\",2024-03-14,0.8\nTotal,,0.8\n",
		"fenced":        "```csv\ncontent,date,importance\n\"Tea, not coffee\",２０２４-03-14,０.８\n```\n",
		"header again":  "content,date,importance\n\"Tea, not coffee\",2024-03-14,0.8\ncontent,date,importance\n",
		"other columns": ",date,row id,memory,importance\n0,2024-03-14,r7,\"Tea, not coffee\",0.8\n",
	} {
		t.Run(name, func(t *testing.T) {
			read(t, importer.Options{}, file("a.csv", saved)).want(t, "Tea, not coffee | said=2024-03-14 | importance=0.8").wantProblems(t)
		})
	}
	read(t, importer.Options{}, file("a.csv", "Content\nTea, not coffee\n\"Hi\" is 2\" tall\n")).want(t, "Tea, not coffee", `"Hi" is 2" tall`)
	read(t, importer.Options{}, file("a.txt", "Memory, they say, is a fickle friend\nNotes\n")).want(t, "Memory, they say, is a fickle friend", "Notes")
}

func TestWhatIsCopiedFromAChatOrAPageIsReadAsMeant(t *testing.T) {
	read(t, importer.Options{}, file("a", "```json\n// Mine\n[{\"text\": \"a\",},\n// And\n{\"text\": \"b\"},]\n```")).want(t, "a", "b").wantProblems(t)
	read(t, importer.Options{}, file("MEMORY.md", "##\u00a0Semantic\n-\u00a0[m1]\u00a0a")).want(t, "a | trace=semantic")
}

func TestADateIsReadInAnySpelling(t *testing.T) {
	tokyo := time.FixedZone("", 9*3600)
	for want, spellings := range map[string][]string{
		"2024-03-13T15:00": {"2024-03-14", "2024/3/14", "20240314", "14/03/2024", "3/14/24", "14.03.2024", "14-Mar-24", "March 14th, 2024", "Thu, 14 March 2024", "45365", "2024年3月14日"},
		"2024-03-14T06:30": {
			"2024-03-14 15:30", "3/14/2024 3:30:00 PM", "Mar 14, 2024 at 3:30pm", "45365.645833", "1710397800", "1710397800000", "2024-03-14T06:30:00.123456Z",
			"2024-03-14 03:00:00-03:30", "Thu, 14 Mar 2024 06:30:00 GMT", "2024-03-14 06:30:00 +0000 UTC",
		},
	} {
		for _, date := range spellings {
			read(t, importer.Options{Zone: tokyo}, file("a.csv", "content;date\n"+date+";"+date)).want(t, date+" | said="+want)
		}
	}
}

func TestAnAmbiguousDateIsNeverGuessed(t *testing.T) {
	const table = "content,date\na,01/02/2024\n"
	read(t, importer.Options{}, file("a.csv", table)).want(t).wantProblems(t, `2: date: "01/02/2024" could have the day or the month first; import again with --date-order`)
	read(t, importer.Options{DateOrder: importer.MonthFirst}, file("a.csv", table)).want(t, "a | said=2024-01-02")
	read(t, importer.Options{}, file("a.csv", table+"b,13/02/2024")).want(t, "a | said=2024-02-01", "b | said=2024-02-13")
	read(t, importer.Options{}, file("a.csv", table+"b,13/02/2024\nc,02/13/2024")).wantProblems(t, "2: date")
}

func TestABrokenRecordIsNamedAndStopsNoOther(t *testing.T) {
	for _, c := range []struct {
		name, content string
		problems      []string
	}{
		{"a.csv", "content,date\na,\nx,2024-02-30\n,2024-01-01\nx,,y\n\"x,\nb,\n", []string{`3: date: "2024-02-30" is not a date`, "4: has no text", "5: has 3 cells", "6: has a quote"}},
		{"a.csv", "content,date\n\"x,\na,\n\"b\",\n", []string{"2: has a quote"}},
		{"a.jsonl", "{\"text\":\"x\n{\"text\":\"a\"}\n{\"text\":\"x\",\n{\"text\":x}\nnonsense\n{\"id\":1}\n{\"text\":\"b\"}\n{\"te", []string{
			"1: is cut short", "3: is cut short", "4: is not valid JSON", "5: is not valid JSON", "6: has no text", "8: is cut short",
		}},
		{"a.json", "[\n{\"text\":\"a\"},\n{\"text\":'x'},\n7,\n{\"text\":\"b\"},\n{\"text\":", []string{"3: is not valid JSON", "4: is not a JSON object", "6: is cut short"}},
		{"a.json", "{\"memories\": [{\"text\":\"a\"},\n{\"text\":\"b\"},", []string{"2: ends before its list does"}},
	} {
		read(t, importer.Options{}, file(c.name, c.content)).want(t, "a", "b").wantProblems(t, c.problems...)
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	read(t, importer.Options{}, file("a.csv", "name,age\nZoë,40")).wantProblems(t, "0: has no column called content")
	read(t, importer.Options{}, file("a.json", `{"compilerOptions": {}}`)).wantProblems(t, "0: is in no format")
	read(t, importer.Options{}, file("a.txt", "\x89PNG\x00\x00\x01")).wantProblems(t, "0: is in no format")
	read(t, importer.Options{}, file("a.jsonl.gz", gzipped(strings.Repeat(`{"text":"a"}`, 99))[:30])).wantProblems(t, "0: ")
	r := read(t, importer.Options{}, file("a.txt", "a"), file("package.json", `{"name": "x"}`), file("b.png", "b")).want(t, "a")
	if r.wantProblems(t); r.Ignored != 2 {
		t.Errorf("it passed over %v", r.IgnoredFiles)
	}
}

func TestSeveralPeoplesMemoriesAreNotMixed(t *testing.T) {
	f := file("a.json", `[{"memory": "a", "user_id": "ana"}, {"memory": "b", "user_id": "ben"}]`)
	read(t, importer.Options{Users: true}, f).want(t, "a | user=ana | author=ana", "b | user=ben | author=ben")
	read(t, importer.Options{}, f).want(t).wantProblems(t, "0: holds the memories of several users, such as ana, ben; choose one with --author")
	read(t, importer.Options{Author: "ben"}, f).want(t, "b | author=ben")
}

func TestExactlyTwentyOfMem0sMemoriesGetAWarning(t *testing.T) {
	for n, want := range map[int]int{19: 0, 20: 1, 21: 0} {
		if r := read(t, importer.Options{}, file("a.json", `{"results":[`+strings.Repeat(`{"memory":"a"},`, n-1)+`{"memory":"a"}]}`)); len(r.Notices) != want {
			t.Errorf("%d memories: got %q", n, r.Notices)
		}
	}
}

func TestOpenMemorysArchiveGivesEachMemoryOnce(t *testing.T) {
	line := `{"content": "a", "state": "active", "app": "cursor", "categories": ["tools"]}`
	read(t, importer.Options{}, file("memories.json", `{"memories":[`+line+`]}`), file("memories.jsonl.gz", gzipped(line))).want(t, "a | agent=cursor | tags=tools")
}

func TestALongTextIsSplitAndNothingIsLost(t *testing.T) {
	r := read(t, importer.Options{}, file("a.txt", strings.Repeat("東京", 20_000)))
	if len(r.lines) != 4 || strings.Join(r.lines, "") != strings.Repeat("東京", 20_000) || !utf8.ValidString(r.lines[0]) {
		t.Errorf("got %d parts", len(r.lines))
	}
}

// FuzzRead holds that any bytes give memories of a size and an encoding that can
// be stored, under any kind of name.
func FuzzRead(f *testing.F) {
	names := []string{"a", "a.csv", "a.json", "a.md", "MEMORY.md"}
	for i, c := range fixtures {
		for _, seed := range fixture(f, c.name, asIs) {
			in, _ := seed.Open()
			content := make([]byte, seed.Size)
			_, _ = in.Read(content)
			f.Add(uint8(i), string(content))
		}
	}
	f.Fuzz(func(t *testing.T, name uint8, content string) {
		for _, m := range read(t, importer.Options{}, file(names[int(name)%len(names)], content)).memories {
			if err := graph.CheckText("content", m.Content, graph.MaxMemoryBytes); err != nil {
				t.Error(err)
			}
		}
	})
}

// FuzzDate holds that a cell gives a date in range, or a problem.
func FuzzDate(f *testing.F) {
	for _, seed := range []string{"2024-03-14T06:30:00.1+01:00", "3/14/24 3:30 PM", "Thu, 14 Mar 2024", "45365.5", "1710397800"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, date string) {
		for _, m := range read(t, importer.Options{}, file("a.csv", "content;date\na;"+date)).memories {
			if year := m.SaidAt.Year(); !m.SaidAt.IsZero() && (year < 1900 || year > 2999) {
				t.Errorf("got %v", m.SaidAt)
			}
		}
	})
}
