// The look of slides. `colours`, `settings` and shared.typ come before this file, and one call of
// `sheet` for each deck follows it.

#let names = (step: "Step", question: "Question", credit: "Credit", continued: "continued", variant: "Variant")
#let margin = (x: 44pt, top: 98pt, bottom: 36pt)
#let room = (width: 960pt - 2 * margin.x, height: 540pt - margin.top - margin.bottom)
// Each is tried in turn, until what is to be shown fits.
#let text-sizes = (28pt, 26pt, 24pt, 22pt)
#let smallest = 18pt
#let gap = 24pt

#set document(title: settings.title, author: if settings.author == "" { () } else { settings.author }, date: none)
#set page(width: 960pt, height: 540pt, margin: margin)
#set text(
  font: faces,
  size: text-sizes.last(),
  lang: settings.language,
  dir: ltr,
  region: if settings.region == "" { none } else { settings.region },
)
#set par(leading: 0.55em, spacing: gap)
#show link: underline
#show raw: set text(size: 1.1em)
#show footnote.entry: set text(size: smallest)
#show heading: set text(weight: "semibold")
#show math.equation.where(block: true): set block(breakable: true)
#show math.equation.where(block: true): set par(leading: 0.5em)

#let height-of(body, width: room.width) = measure(body, width: width).height
#let fits(body, width: room.width) = height-of(body, width: width) <= room.height
#let fraction(body) = " (" + body + ")"
#let captioned(label, body) = [#strong(label + ".") #body]

// What a slide can hold is never parted. Anything taller runs on to the next.
#let unparted(body, sticky: false) = block(width: 100%, spacing: gap, sticky: sticky, breakable: false, body)
#let whole(body, sticky: false) = context block(
  width: 100%,
  spacing: gap,
  sticky: sticky,
  breakable: height-of(body) > room.height,
  body,
)

#let between-words = metadata(none)

// The parts of a formula, with any that is wider than a line opened so that it can break.
#let opened(part, width) = {
  let inside(body) = opened(body, width)
  if part.has("children") { part.children.map(inside).flatten() } else if (
    measure(math.equation(alt: "part", math.display(part))).width < width
  ) { (part,) } else if part.func() == math.frac {
    ([\[], [(], ..inside(part.num), [)], [/], [(], ..inside(part.denom), [)], [\]])
  } else if part.func() == math.lr { inside(part.body) } else if part.has("child") {
    inside(part.child)
  } else if part.has("text") {
    part.text.split(regex("\s")).map(words).intersperse(between-words)
  } else {
    (box(width: width, fitted(math.equation(alt: "part", math.display(part)))),)
  }
}

#let formula(alt, _, body) = context {
  let equation = math.equation(block: true, alt: alt, body)
  let (width, line) = (measure(equation).width, room.width - 2 * text.size)
  if width <= line { equation } else if text.size * (line / width) >= smallest {
    text(size: text.size * (line / width), equation)
  } else {
    set par(hanging-indent: 2em, leading: 0.9em)
    let parts = opened(body, 0.8 * line).filter(part => part.func() != $&$.body.func())
    for (at, row) in parts.split(linebreak()).filter(row => row != ()).enumerate() {
      let runs = row.split(between-words).filter(run => run != ())
      let (first, ..rest) = runs.map(run => math.equation(alt: alt, math.display(run.join())))
      // The very first is read aloud for them all.
      par((if at == 0 { first } else { pdf.artifact(first) }, ..rest.map(pdf.artifact)).join([ ]))
    }
  }
}

#let picture(file, alt) = box(layout(space => {
  let natural = measure(image(file, alt: alt))
  let factor = calc.min(2.5, space.width / natural.width, 0.85 * room.height / natural.height)
  image(file, alt: alt, width: natural.width * factor)
}))

// The caption goes beneath or beside the drawing, whichever leaves the drawing larger.
#let chart(label, drawing, alt, caption) = context {
  set text(size: text-sizes.last())
  let drawn(width) = image(bytes(drawing), format: "svg", alt: alt, width: width)
  let aspect = 100pt / measure(drawn(100pt)).height
  let caption = captioned(label, caption)
  let above = calc.min(room.width, (room.height - height-of(caption) - gap - 1pt) * aspect)
  let beside = calc.min(0.72 * room.width, (room.height - 1pt) * aspect)
  if above >= beside or not fits(caption, width: room.width - beside - gap) {
    block(below: gap, width: 100%, align(center, drawn(calc.max(above, beside))))
    caption
  } else {
    grid(columns: (beside, 1fr), gutter: gap, align: horizon, drawn(beside), caption)
  }
}

// `least` has the ems that each column needs. A long table comes in equal parts, each with the header.
#let slide-table(least, label, head, rows, foot, _, caption) = context {
  let sizes = (text.size, 22pt, 20pt).filter(size => least.sum() * size <= room.width)
  if sizes == () { sizes = (smallest,) }
  let natural = range(head.len()).map(at => calc.max(
    least.at(at),
    ..(head, ..(..rows, foot).filter(row => row != none).map(row => row.cells)).map(cells => measure(strong(cells.at(at))).width / text.size + 1.05),
  ))
  let part(size, rows, is-first, is-last) = {
    let (spare, wanted) = (room.width / size - least.sum(), natural.sum() - least.sum())
    let share = if wanted > spare and wanted > 0 { calc.max(0, spare / wanted) } else { 1 }
    let said = captioned(label, if is-first { caption } else { "(" + names.continued + ")" })
    if label != "" { block(below: 0.65 * size, text(size: calc.max(20pt, calc.min(size, 22pt)), said)) }
    set text(size: size)
    align(center, table(
      columns: least.zip(natural).map(((least, natural)) => (least + share * (natural - least)) * size),
      align: left + horizon,
      inset: (x: 0.5em, y: 0.3em),
      stroke: none,
      ..ruled(head, rows, if is-last { foot }, weight: 2),
    ))
  }
  let parts(size, count) = range(count).map(at => {
    let (start, end) = (at, at + 1).map(at => calc.ceil(at * rows.len() / count))
    part(size, rows.slice(start, end), at == 0, at == count - 1)
  })
  let size = sizes.find(size => fits(parts(size, 1).first()))
  if size != none { return unparted(parts(size, 1).first()) }
  size = calc.min(sizes.first(), 22pt)
  let count = calc.ceil(height-of(parts(size, 1).first()) / room.height)
  while count < rows.len() and not parts(size, count).all(fits) { count += calc.ceil(count / 8) }
  parts(size, calc.max(1, calc.min(count, rows.len()))).map(whole).join()
}

#let framed(kind, label, pieces) = block(
  width: 100%,
  inset: (x: 18pt, y: 14pt),
  fill: if kind == "answer" { colours.wash },
  stroke: (left: if kind == "answer" { 5pt + colours.posterior } else { 2pt + colours.muted }),
  {
    if label != "" { block(sticky: true, below: 12pt, text(size: 20pt, strong(label))) }
    for piece in pieces { whole(piece.body, sticky: piece.leads) }
  },
)

// For pieces that fit, or to see if they do. `whole` would measure each again.
#let stacked(pieces) = pieces.map(piece => unparted(piece.body)).join()

// As few slides as will hold the pieces, about equally full.
#let dealt(pieces, size) = {
  let height(pieces) = height-of(text(size: size, stacked(pieces)))
  let units = ()
  for piece in pieces {
    let is-led = units != () and units.last().last().leads
    if is-led and (height(units.last() + (piece,)) <= room.height or height((piece,)) > room.height) {
      units.last().push(piece)
    } else { units.push((piece,)) }
  }
  let heights = units.map(height)
  let filled(limit) = {
    let (slides, used) = ((), 0pt)
    for (unit, height) in units.zip(heights) {
      if slides != () and used + gap + height <= limit {
        slides.last() += unit
        used += gap + height
      } else {
        slides.push(unit)
        used = height
      }
    }
    slides
  }
  let fewest = filled(room.height).len()
  range(10, 21).map(share => filled(room.height * (share / 20))).find(slides => slides.len() == fewest)
}

// Words beside their formula, for a step that is too tall with one above the other.
#let side-by-side(pieces) = if pieces.map(piece => piece.kind) == ("paragraph", "formula") {
  let (said, shown) = pieces.map(piece => piece.body)
  let width = measure(shown).width
  if 0pt < width and width < 0.72 * room.width {
    let both = grid(columns: (1fr, width + 1pt), gutter: 2 * gap, said, shown)
    if fits(both) { both }
  }
}

#let runs-on = state("runs-on", false)

#let slide(kind, trail, label, title, pieces) = context {
  let title = if kind == "step" [#text(fill: colours.posterior, names.step + " " + label + ".") #title] else if (
    kind == "plain"
  ) { title } else { names.at(kind) }
  let continued = [#title #text(weight: "regular", size: smallest, "(" + names.continued + ")")]
  let size = (32pt, 26pt).find(size => measure(text(size: size, weight: "semibold", continued)).width < room.width)
  let titled(title) = block(width: room.width, height: margin.top - 24pt, align(bottom, {
    set par(leading: 0.35em)
    if trail != "" { block(below: 11pt, text(size: smallest, fill: colours.muted, trail)) }
    show heading: set block(spacing: 0pt)
    show heading: set text(size: if size == none { 22pt } else { size })
    text(size: if size == none { 22pt } else { size }, weight: "semibold", title)
  }))
  let sizes = if kind == "question" { (40pt, 32pt) + text-sizes } else if kind == "credit" { text-sizes.slice(-1) } else { text-sizes }
  let size = sizes.find(size => fits(text(size: size, stacked(pieces))))
  let beside = if size == none { side-by-side(pieces) }
  let bodies = if size != none { (text(size: size, stacked(pieces)),) } else if beside != none { (beside,) } else {
    let count(size) = dealt(pieces, size).len()
    let size = text-sizes.slice(-2).find(size => count(size) <= count(text-sizes.last()))
    dealt(pieces, size).map(pieces => text(size: size, pieces.map(piece => whole(piece.body)).join()))
  }
  let is-centred = size != none and (kind == "question" or pieces.first().kind == "figure")
  for (at, body) in bodies.enumerate() {
    page(background: context if runs-on.get() { place(top + left, dx: margin.x, titled(continued)) }, {
      place(top + left, dy: -margin.top, titled(heading(level: 2, bookmarked: at == 0, if at == 0 { title } else { continued })))
      runs-on.update(true)
      if is-centred { v(2fr) }
      body
      if is-centred { v(3fr) }
      runs-on.update(false)
    })
  }
}

#let sheet(variant, body) = {
  let name = if variant != none { names.variant + " " + str(variant) }
  set page(footer-descent: 12pt, footer: context text(size: 16pt, fill: colours.muted)[#name #h(1fr) #counter(page).display()])
  counter(page).update(1)
  page(footer: none, align(horizon, {
    show heading: set text(size: if settings.title.clusters().len() < 90 { 52pt } else { 32pt })
    heading(level: 1, isolated(settings.title) + if name != none { " (" + name + ")" })
    block(above: 30pt, below: 30pt, line(length: 120pt, stroke: 5pt + colours.posterior))
    for words in (settings.course, settings.author).filter(words => words != "") { par(text(size: 28pt, isolated(words))) }
  }))
  body
}
