package main

import (
	"bytes"
	"fmt"
	"math"
	"slices"
)

// plot draws each system's median recall against size, on logarithmic axes.
func (r *speedRun) plot() []byte {
	const left, right, top, bottom, least, most = 70, 560, 30, 320, 0.1, 10_000
	smallest, largest := float64(slices.Min(r.sizes)), float64(slices.Max(r.sizes))
	x := func(size int) float64 {
		return left + (right-left)*math.Log(float64(size)/smallest)/max(math.Log(largest/smallest), 1)
	}
	y := func(ms float64) float64 { return bottom - (bottom-top)*math.Log(ms/least)/math.Log(most/least) }
	var svg bytes.Buffer
	put := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	put(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 0 692 370" font-family="sans-serif" font-size="13" fill="#333">`)
	put(`<title>Median recall against the number of memories</title><rect x="-12" width="692" height="370" fill="#fff"/>`)
	for ms := least; ms <= most; ms *= 10 {
		put(`<path d="M%d %.1fH%d" stroke="#ddd"/><text x="%d" y="%.1f" text-anchor="end">%g ms</text>`, left, y(ms), right, left-6, y(ms)+4, ms)
	}
	for _, size := range r.sizes {
		put(`<text x="%.1f" y="%d" text-anchor="middle">%d</text>`, x(size), bottom+20, size)
	}
	put(`<text x="%d" y="%d" text-anchor="middle">memories</text>`, (left+right)/2, bottom+40)
	colours := []string{"#00795f", "#c25100", "#0066b0", "#8d4a9c"}
	for i, row := range slices.DeleteFunc(slices.Clone(r.rows), func(row [2]string) bool { return row[1] != medianRecall }) {
		colour, points, lastX, lastY := colours[i%len(colours)], "", 0.0, 0.0
		for _, size := range r.sizes {
			if ms, measured := r.figures[row][size]; measured {
				lastX, lastY = x(size), y(ms)
				points += fmt.Sprintf("%.1f,%.1f ", lastX, lastY)
				put(`<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>`, lastX, lastY, colour)
			}
		}
		put(`<polyline points="%s" fill="none" stroke="%s" stroke-width="2"/><text x="%.1f" y="%.1f" fill="%s">%s</text>`, points, colour, lastX+9, lastY+4, colour, row[0])
	}
	put(`</svg>`)
	return svg.Bytes()
}
