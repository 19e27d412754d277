// Opens a page in a frame, and lists what is wrong with its layout at each width.
async ({ url, widths }) => {
  const frame = document.createElement("iframe");
  frame.style = "border:0;height:800px";
  await new Promise((loaded) => {
    Object.assign(frame, { onload: loaded, src: url, width: widths[0] });
    document.body.replaceChildren(frame);
  });
  const page = frame.contentDocument;
  page.documentElement.style.scrollbarWidth = "none"; // as on a phone
  page.querySelectorAll("details").forEach((fold) => (fold.open = true));
  await Promise.all([...page.fonts].map((font) => font.load()));

  const faults = [];
  const all = (selector, within = page) => [...within.querySelectorAll(selector)];
  const box = (node) => node.getBoundingClientRect();
  const style = (node) => frame.contentWindow.getComputedStyle(node);
  const isDrawn = (node) => box(node).width > 0 && style(node).opacity !== "0";
  const hasInk = (node) => /[^\s\u2061-\u2064]/.test(node.textContent) && isDrawn(node);
  function report(kind, node) {
    const whole = node.closest("math, tr") ?? node;
    faults.push(`${kind} at ${frame.width} px: “${node.textContent.slice(0, 30)}” in “${whole.textContent.slice(0, 60)}”`);
  }

  function findOverlaps(math) {
    for (const row of [math, ...all("mrow, mtd, msqrt", math)]) {
      const parts = [...row.children].filter(hasInk);
      const slack = 0.12 * parseFloat(style(row).fontSize);
      parts.slice(1).forEach((part, before) => {
        if (box(part).left < box(parts[before]).right - slack) report("overlap", part);
      });
      if (row.localName !== "mtd") continue;
      for (const part of parts) {
        if (box(part).left < box(row).left - slack || box(part).right > box(row).right + slack) report("overlap", part);
      }
    }
    // A glyph can be drawn away from its element's box, and a range says where.
    for (const token of all("mi, mn, mtext, mo", math).filter(hasInk)) {
      const text = page.createRange();
      text.selectNodeContents(token);
      const slack = 0.25 * parseFloat(style(token).fontSize);
      if (box(text).width && box(text).left > box(token).left + box(token).width / 2 + slack) report("overlap", token);
    }
  }

  function findClipping(node) {
    const holder = node.closest(".formula, .scroll, .fit, .bars") ?? page.documentElement;
    const [inner, outer] = [box(node), box(holder)];
    const sideways = inner.left < outer.left - 1 || inner.right > outer.right + 1;
    if (sideways || inner.top < outer.top - 3 || inner.bottom > outer.bottom + 3) report("clipped", node);
  }

  function findUnstretched(math) {
    for (const sign of all("mo:not([stretchy=false], [minsize])", math)) {
      const parent = sign.parentElement;
      if (parent.localName !== "mrow" || !/^[()[\]{}|‖]$/.test(sign.textContent)) continue;
      const inside = Math.max(0, ...all(":scope > :not(mo)", parent).map((node) => box(node).height));
      const isTall = inside > 1.8 * parseFloat(style(sign).fontSize);
      if (isTall && box(sign).height < 0.7 * inside) report("unstretched", sign);
    }
  }

  for (const width of widths) {
    frame.width = width;
    box(frame);
    if (page.documentElement.scrollWidth > width) report("page too wide", page.querySelector("h1"));
    for (const math of all("math").filter(isDrawn)) {
      findOverlaps(math);
      findUnstretched(math);
      all("mi, mn, mo, mtext", math).filter(hasInk).forEach(findClipping);
    }
    all(".words, .table tbody :is(th, td), .table tfoot td").filter(hasInk).forEach(findClipping);
    for (const holder of all(".formula, .scroll:not(pre, :has(pre)), .bars td")) {
      if (style(holder).overflowX !== "hidden" && holder.scrollWidth > holder.clientWidth + 1) report("needs a swipe", holder);
    }
    if (width > 480) continue;
    for (const target of all(":is(.downloads, #contents, .neighbours) a, .masthead a:not(.skip), button, fieldset label, [type=range]")) {
      if (Math.min(box(target).width, box(target).height) < 43.9) report("small target", target);
    }
  }
  return { faults: [...new Set(faults)], formulas: all("math").filter(isDrawn).length };
}
