// The look of the PDFs for paper. `colours`, `settings` and shared.typ come before this file, and
// one call of `sheet` for each copy follows it.

#let kind-names = (lesson: "Lesson", "page": "", worksheet: "Worksheet", key: "Answer key")
#let variant-word = "Variant"
#let is-for-reading = settings.kind in ("lesson", "page")
#let is-worksheet = settings.kind == "worksheet"
#let kind-name = kind-names.at(settings.kind)

#set document(
  title: if is-for-reading { settings.title } else { settings.title + ": " + kind-name },
  author: if settings.author == "" { () } else { settings.author },
  date: none,
)
#set text(
  font: faces,
  size: if is-for-reading { 11pt } else { 10.5pt },
  lang: settings.language,
  dir: ltr,
  region: if settings.region == "" { none } else { settings.region },
)
#set par(justify: true, leading: 0.6em, spacing: 0.95em)
#set list(indent: 0.6em)
#set enum(indent: 0.6em)
#show link: underline
// One rule for all levels: every rule here slows the setting of every word.
#show heading: it => {
  let (size, above, below) = (
    (22pt, 0.5em, 0.8em),
    (14pt, if is-worksheet { 1.1em } else { 1.6em }, 0.75em),
    (11.5pt, 1.5em, 0.75em),
  ).at(it.level - 1, default: (1em, 1.44em, 0.75em))
  set par(justify: false)
  set text(size: size, weight: "semibold", hyphenate: false)
  set block(above: above, below: below)
  it
}

#let fraction(body) = text(size: 0.85em, " (" + body + ")")
#let captioned(label, body) = {
  set text(size: 0.9em)
  set par(justify: false)
  [#strong(label + ".") #body]
}

#let formula(alt, wide, body) = {
  let equation = math.equation(block: true, alt: alt, body)
  if wide { block(width: 100%, breakable: false, align(center, fitted(equation))) } else { equation }
}

#let picture(file, alt) = box(layout(space => {
  let natural = measure(image(file, alt: alt))
  let shrink = calc.min(1, space.width / natural.width, 9cm / natural.height)
  image(file, alt: alt, width: natural.width * shrink)
}))

#let chart(label, drawing, alt, caption) = block(breakable: false, width: 100%, spacing: 1.3em, {
  align(center, image(bytes(drawing), format: "svg", alt: alt, width: 325pt))
  block(above: 0.6em, inset: (x: 1.5em), captioned(label, caption))
})

// Rows that are sure to be one line high are given their height and their padding outright, which
// halves the time that a table takes. A row's `unbroken` is the width that this needs, in digits.
#let spaced(head, rows, foot, inset, width) = {
  let (digit, needed) = (measure[0], rows.at(0, default: (unbroken: none)).unbroken)
  if needed == none or needed * digit.width + 2 * head.len() * inset.x.to-absolute() > width {
    return arguments(inset: inset, ..ruled(head, rows, foot))
  }
  let (side, padded) = (h(inset.x), pad.with(..inset))
  arguments(
    rows: (auto,) + (digit.height + 2 * inset.y,) * rows.len() + if foot != none { (auto,) },
    inset: 0pt,
    ..ruled(
      head.map(padded),
      for row in rows { (row + (cells: for cell in row.cells { (if cell != none { side + cell + side },) }),) },
      if foot != none { foot + (cells: foot.cells.map(padded)) },
    ),
  )
}

#let data-table(label, head, rows, foot, wide, caption) = {
  let to-fill = rows.any(row => none in row.cells)
  set par(justify: false)
  // A short table stays in one piece. A long one may break, and then repeats its header.
  block(breakable: rows.len() > 14 and not wide, width: 100%, spacing: 1.3em, {
    block(sticky: true, below: 0.7em, inset: (x: 1.5em), captioned(label, caption))
    set text(size: if head.len() > 7 { 0.8em } else { 0.95em })
    let inset = (x: if head.len() > 7 { 0.4em } else { 0.7em }, y: if to-fill { 0.55em } else { 0.36em })
    let within(width) = table(
      columns: if to-fill { (auto,) + (1fr,) * (head.len() - 1) } else { head.len() },
      align: left + horizon,
      stroke: if to-fill { 0.4pt + colours.muted } else { none },
      ..spaced(head, rows, foot, inset, width),
    )
    align(center, layout(space => {
      if wide and not to-fill { fitted(within(space.width)) } else { within(space.width) }
    }))
  })
}

#let fill-in(..labels) = block(above: 1.6em, below: 1.3em, {
  for (position, label) in labels.pos().enumerate() {
    [#label #box(width: if position == 0 { 2fr } else { 1fr }, stroke: (bottom: 0.5pt)) ]
  }
})

#let boxed(kind, label, title, body) = if kind == "step" {
  block(width: 100%, spacing: 1.2em, {
    block(sticky: true, strong[#text(fill: colours.posterior, "Step " + label + ".") #title])
    pad(left: 1.2em, body)
  })
} else if kind == "answer" or kind == "note" {
  block(
    width: 100%,
    inset: (x: 0.9em, y: 0.7em),
    fill: if kind == "answer" { colours.wash },
    stroke: (left: if kind == "answer" { 2.5pt + colours.posterior } else { 1pt + colours.muted }),
    {
      block(sticky: true, below: 0.55em, text(size: 0.85em, strong(label)))
      body
    },
  )
} else if kind == "room" {
  block(breakable: false, width: 100%, { body; v(3cm) })
} else if kind == "together" {
  layout(space => {
    let is-long = measure(body, width: space.width).height > space.height / 3
    block(breakable: is-long, width: 100%, body)
  })
} else if kind == "line" {
  set par(justify: false, hanging-indent: 2em)
  block(breakable: false, width: 100%, spacing: 0.6em, inset: (top: 0.6em), stroke: (top: 0.3pt + colours.muted), body)
} else if kind == "credit" {
  [#block(above: 1.6em, width: 100%, inset: (top: 0.6em), stroke: (top: 0.4pt + colours.muted), text(size: 0.85em, body))<credit>]
} else { body }

// The closing credits never get a page to themselves. The piece before them keeps room for them at
// its foot, so where that room is lacking, its last lines move on as well.
#let with-credits-attached(body) = {
  if body.has("styles") { return body.func()(with-credits-attached(body.child), body.styles) }
  let pieces = body.at("children", default: ()).split(parbreak()).filter(piece => piece.any(part => part != [ ]))
  let is-credit(piece) = piece.any(part => part.at("label", default: none) == <credit>)
  let count = pieces.rev().position(piece => not is-credit(piece))
  if count in (none, 0) { return body }
  let (..before, last) = pieces.slice(0, -count).map(array.join)
  let credits = block(width: 100%, inset: (top: 1.6em), pieces.slice(-count).flatten().join())
  before.join(parbreak())
  layout(space => {
    let room = measure(credits, width: space.width).height
    if room > space.height / 2 { last; credits } else {
      block(width: 100%, inset: (bottom: room), { last; place(credits) })
    }
  })
}

#let sheet(variant, body) = {
  let name = if variant == none { kind-name } else { kind-name + ", " + variant-word + " " + str(variant) }
  set page(
    paper: settings.paper,
    margin: if is-for-reading { (x: 3cm, y: 2.3cm) } else { (x: 2.2cm, top: 2.2cm, bottom: 2cm) },
    header: text(size: 9pt)[#isolated(settings.course) #h(1fr) #name],
    footer: context align(center, text(size: 9pt, counter(page).display())),
  )
  counter(page).update(1)
  heading(level: 1, if variant == none { isolated(settings.title) } else {
    isolated(settings.title) + " (" + variant-word + " " + str(variant) + ")"
  })
  with-credits-attached(body)
  // Each student's copy starts on a fresh sheet when printed on both sides.
  if variant != none and is-worksheet { pagebreak(weak: true, to: "odd") }
}
