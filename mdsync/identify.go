package mdsync

// identify works out which memory each line of a page stands for, if any. It makes prose of the
// items that state nothing.
func (p *pass) identify(pg *page) {
	var unmarked, edited []*block
	for _, b := range pg.doc.blocks {
		if !b.item {
			continue
		}
		p.key.readInPlace(b, p.subjects[pg.key])
		switch {
		case b.text == "":
			b.id = "" // only its marker is left, so it was removed
		case b.id == "" || b.seal != p.key.seal(b.id):
			b.id, b.basis, unmarked = "", "", append(unmarked, b)
		case p.isUnedited(pg, b):
			b.unedited, pg.has[b.id] = true, true
		case b.struck && p.memories[b.id] != nil: // which removes it
			b.item, b.id, b.lines = false, "", b.bare
		default:
			edited = append(edited, b)
		}
	}
	p.identifyUnmarked(pg, unmarked)
	for _, b := range edited { // a line that was copied and then changed is a new one
		if pg.has[b.id] && p.memories[b.id] != nil {
			b.id, b.basis = "", ""
		} else {
			pg.has[b.id] = true
		}
	}
}

// identifyUnmarked finds the lines that have only lost their markers.
func (p *pass) identifyUnmarked(pg *page, unmarked []*block) {
	byWording := map[string]string{}
	for id, line := range pg.record.Lines {
		byWording[line.Wording] = max(id, byWording[line.Wording])
	}
	for _, b := range unmarked {
		for _, wording := range []string{b.placed[0], b.placed[1], b.wording} {
			if b.id, b.basis = byWording[wording], wording; b.id != "" && !pg.has[b.id] && p.isUnedited(pg, b) {
				b.unedited, pg.has[b.id] = true, true
				break
			}
			b.id, b.basis = "", ""
		}
		if b.id == "" && (b.struck || b.hidden || b.label || b.stated == "") {
			b.item = false
		}
	}
}
