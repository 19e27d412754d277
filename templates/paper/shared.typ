// What the pages of style.typ and the slides of slides.typ have in common. It comes before either.

#let faces = ("Libertinus Serif", "New Computer Modern", "DejaVu Serif", "DejaVu Sans")

// Keeps a right-to-left title apart from the words and numbers beside it.
#let isolated(name) = if name.contains(regex("[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]")) {
  "\u{2068}" + name + "\u{2069}"
} else { name }
#let words(body) = text(font: faces, body)
#let divider() = line(length: 100%, stroke: 0.4pt + colours.muted)

// Shrinks what is wider than the text, so that nothing runs past the margin.
#let fitted(body) = layout(space => {
  let width = measure(body).width
  if width <= space.width { body } else {
    scale(space.width / width * 100%, reflow: true, box(width: width, body))
  }
})

// The cells and the rules of a table of numbers.
#let ruled(head, rows, foot, weight: 1) = {
  let cells(row, ..options) = if row.leads {
    for cell in row.cells { (table.cell(fill: colours.wash, strong(cell)),) }
  } else {
    for cell in row.cells { (table.cell(..options, [#cell]),) }
  }
  let rule(thickness) = table.hline(stroke: weight * thickness + colours.ink)
  (
    table.header(rule(0.8pt), ..head.map(strong), rule(0.5pt)),
    ..for row in rows { cells(row, breakable: false) },
    ..if foot != none { (rule(0.5pt), ..cells(foot)) },
    rule(0.8pt),
  )
}

#let plain-table(head, ..rows) = align(center, table(
  columns: head.len(),
  align: left,
  stroke: (_, y) => if y == 0 { (bottom: 0.5pt) },
  table.header(..head.map(strong)),
  ..rows.pos().flatten(),
))

#let sequence(..outcomes) = block(par(justify: false, leading: 0.4em, {
  for (label, first) in outcomes.pos() {
    box(
      inset: (x: 0.4em, y: 0.3em),
      radius: 0.7em,
      stroke: 0.5pt + colours.muted,
      fill: if first { luma(222) },
      if first { strong(label) } else { label },
    )
    [ ]
  }
}))
