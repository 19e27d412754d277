// The page is complete without this script. It only shows states that were worked out at build time.

function runExplorer(form) {
  const { priors } = JSON.parse(form.querySelector("script").textContent);
  const sliders = [...form.querySelectorAll("[type=range]")];
  const first = form.elements.steps ?? form.elements.counts;
  let moved = first;
  const numbers = priors.flatMap(({ steps, counts }) => [...steps, ...counts]).flatMap((state) => state.numbers);
  form.style.setProperty("--longest", numbers.reduce((most, { length }) => Math.max(most, length), 0));

  function show() {
    const prior = priors[form.elements.prior?.value ?? 0];
    const state = moved ? prior[moved.name][moved.value] : prior.steps[0];
    for (const slider of sliders) {
      const { value } = prior[slider.name][slider.value];
      slider.setAttribute("aria-valuetext", value);
      slider.previousElementSibling.textContent = value;
    }
    form.querySelector("[role=status]").textContent = state.text;
    const top = Math.max(0, ...state.heights);
    // One scale for both sliders, so that a bar grows only when its probability does.
    const scale = Math.max(...[...prior.steps, ...prior.counts].map((each) => Math.max(0, ...each.heights)));
    form.querySelectorAll(".bars tr").forEach((row, i) => {
      const height = state.heights[i] ?? 0;
      row.querySelector("i").style.width = `${(100 * height) / scale}%`;
      row.lastElementChild.textContent = state.numbers[i] ?? "";
      row.classList.toggle("top", top > 0 && height === top);
    });
    const points = state.heights.map((h, i, all) => `${(100 * i) / (all.length - 1)},${30 - 29 * h}`);
    form.querySelector("polygon")?.setAttribute("points", `0,30 ${points.join(" ")} 100,30`);
  }

  form.addEventListener("input", ({ target }) => {
    if (sliders.includes(target)) {
      moved = target;
      // Each slider asks its own "what if", so the other returns to the real data.
      for (const slider of sliders) if (slider !== moved) slider.value = slider.defaultValue;
    }
    show();
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault(); // the chosen prior is no part of the data
    for (const slider of sliders) slider.value = slider.defaultValue;
    moved = first;
    show();
  });
  show();

  const section = form.closest(".screen");
  section.hidden = false;
  const heading = section.querySelector("h2 a");
  const entry = document.createElement("li");
  entry.append(Object.assign(document.createElement("a"), { href: heading.hash, textContent: heading.textContent }));
  const later = [...document.querySelectorAll("#contents a")].find((link) => {
    const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return section.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  });
  document.querySelector("#contents ol")?.insertBefore(entry, later?.parentElement ?? null);
}

document.querySelectorAll(".explorer").forEach(runExplorer);

// Only a box that really scrolls needs to be a stop for the keyboard.
function markScrollingBoxes() {
  for (const box of document.querySelectorAll(".formula, .scroll")) {
    if (box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX !== "hidden") box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}
document.fonts.ready.then(markScrollingBoxes);
addEventListener("resize", markScrollingBoxes);
addEventListener("toggle", markScrollingBoxes, true); // what is folded away has no width
