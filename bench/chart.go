package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

const chartFile = "benchmarks.svg"

// The chart's layout, in pixels.
const (
	chartWidth = 820
	plotLeft   = 230
	plotRight  = 790
	plotTop    = 72
	rowHeight  = 34
)

// seriesColours is Okabe and Ito's palette, which stays distinct under colour blindness.
var seriesColours = []string{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"}

// drawChart plots each comparison as a row on a log scale, with a dot for each corpus and a bar at its target.
func drawChart(corpora []string, comparisons []comparison) string {
	least, most := 1.0, 10.0
	for _, c := range comparisons {
		most = max(most, c.target)
		for _, r := range c.ratios {
			least, most = min(least, r), max(most, r)
		}
	}
	low, high := math.Log10(least/1.25), math.Log10(most*1.25)
	x := func(r float64) float64 { return plotLeft + (math.Log10(r)-low)/(high-low)*(plotRight-plotLeft) }
	bottom := plotTop + rowHeight*len(comparisons)

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" `+
		`font-family="sans-serif" font-size="13" fill="#222">`, chartWidth, bottom+32)
	draw(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	draw(`<text x="16" y="26" font-size="16" font-weight="bold">` +
		`How many times less codetree needs than CodeGraph (log scale)</text>`)
	for i, name := range corpora {
		draw(`<circle cx="%d" cy="50" r="5" fill="%s"/><text x="%d" y="54">%s</text>`, 22+90*i,
			seriesColours[i%len(seriesColours)], 32+90*i, html.EscapeString(name))
	}
	draw(`<path d="M%d 42v16" stroke="#222" stroke-width="2"/><text x="%d" y="54">target</text>`, 22+90*len(corpora),
		32+90*len(corpora))
	for _, tick := range []float64{0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000} {
		if at := x(tick); plotLeft <= at && at <= plotRight {
			draw(`<path d="M%.1f %dV%d" stroke="#ddd"/><text x="%.1f" y="%d" text-anchor="middle">%g×</text>`, at,
				plotTop, bottom, at, bottom+18, tick)
		}
	}
	for row, c := range comparisons {
		y := plotTop + rowHeight*row + rowHeight/2
		draw(`<text x="%d" y="%d" text-anchor="end">%s</text>`, plotLeft-12, y+4, html.EscapeString(c.label))
		draw(`<path d="M%.1f %dv24" stroke="#222" stroke-width="2"/>`, x(c.target), y-12)
		for i, r := range c.ratios {
			draw(`<circle cx="%.1f" cy="%d" r="5" fill="%s" stroke="#fff"/>`, x(r), y+3*i-3*(len(c.ratios)-1)/2,
				seriesColours[i%len(seriesColours)])
		}
	}
	draw(`</svg>`)
	return svg.String()
}
