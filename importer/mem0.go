package importer

import (
	"slices"
	"strconv"
)

// mem0DefaultPage is how many memories mem0's get_all returns unless it is asked for more.
const mem0DefaultPage = 20

// recordOf reads a JSON object that states one memory. The fields of mem0 and OpenMemory are their
// own bookkeeping, but for their metadata, of which what is not understood becomes tags.
func (f *jsonFile) recordOf(format string, o object, raw []byte) record {
	rec := record{row: o.row(), profile: format == mem0 && o.has("id", "hash", "userid", "createdat") || format == openMemory}
	if !rec.profile {
		rec.fields = fieldsOf(raw)
		return rec
	}
	for _, c := range flatFields(o["metadata"]) {
		if !isUnderstood(c) {
			rec.add("tags", c.String())
		}
	}
	if name := f.names[o.text("appid")]; name != "" {
		rec.add("app", name)
	}
	for _, id := range rec.row["categoryids"] {
		rec.add("categories", f.names[id])
	}
	return rec
}

// seeNames learns the names of OpenMemory's apps and categories.
func (f *jsonFile) seeNames(o object) {
	for _, raw := range slices.Concat(items(o["apps"]), items(o["categories"])) {
		if named, err := objectOf(raw); err == nil {
			f.names[named.text("id")] = named.text("name")
		}
	}
}

// seePaging reads what the object around a list says of the list's other pages.
func (f *jsonFile) seePaging(o object) {
	if !o.isHusk() {
		return
	}
	f.page = o.text("next", "nextcursor") != "" || o.text("hasmore") == "true" || o.text("previous") != "" && f.total == 0
	if total, err := strconv.Atoi(o.text("count", "total")); err == nil {
		f.total = total
	}
}

// warnIfPartial says so if a file seems to hold only some of the memories that its program has.
func (r *reader) warnIfPartial(f *jsonFile) {
	switch {
	case f.rows == 0:
	case f.total > f.rows:
		r.notice("is one page of several, with %d of %d memories; export the other pages, and import them too", f.rows, f.total)
	case f.page && f.total == 0:
		r.notice("is one page of several; export the other pages, and import them too")
	case f.format == mem0 && f.rows == mem0DefaultPage && f.total == 0:
		r.notice("holds exactly 20 memories, which is what mem0's get_all returns by default; if there are more, export again with a higher limit")
	}
}
