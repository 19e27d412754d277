// Every answer, tolerance and slip was worked out at build time. This only reads, compares and shows.
(() => {
  const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
  const FLOAT_NOISE = 1e-12;

  function tidied(typed) {
    return typed
      .replace(/[⁰¹²³⁴-⁹⁻⁺]+/g, (run) => `^${[...run].map((c) => "0123456789-+"[RAISED.indexOf(c)]).join("")}`)
      .replace(/[¼-¾⅐-⅞]/g, " $&")
      .normalize("NFKC")
      .toLowerCase()
      .replace(/\p{Cf}/gu, "")
      .replace(/[−‐-―]/g, "-")
      .replace(/[⁄∕÷]/g, "/")
      .replace(/\s+/g, " ")
      .trim();
  }

  // Each way to read some digits, since 1,200 may be 1200 or 1.2.
  function decimals(text) {
    return [[".", ","], [",", "."]].flatMap(([point, comma]) => {
      const grouped = `[1-9]\\d{0,2}(?:[${comma} '’]\\d{2,3})*[${comma} '’]\\d{3}`;
      const found = text.match(`^(${grouped}|\\d*)(?:[${point}]((?:\\d{3} )*\\d*))?$`);
      if (!found || !/\d/.test(text)) return [];
      const [whole, part] = [found[1], found[2] ?? ""].map((digits) => digits.replace(/\D/g, ""));
      const zeros = whole.match(/[1-9](0*)$/)?.[1].length ?? 0;
      return [{ value: Number(`0${whole}.${part}`), place: 10 ** (part ? -part.length : zeros) }];
    });
  }

  const scaled = (numbers, by) => numbers.map(({ value, place }) => ({ value: value * by, place: place * Math.abs(by) }));

  function signed(text, read) {
    const [, sign, rest] = text.trim().match(/^([-+]?) ?(.*)$/);
    return scaled(read(rest), sign === "-" ? -1 : 1);
  }

  function scientific(text) {
    const found = text.match(/^(?:(.+?) ?e|(?:(.+?) ?[x×*·⋅] ?)?10 ?(?:\^|\*\*)) ?\(?([-+]?) ?(\d+)\)?$/);
    return found ? scaled(decimals(found[1] ?? found[2] ?? "1"), Number(`1e${found[3]}${found[4]}`)) : decimals(text);
  }

  // A fraction is exact, so it has no last place.
  function fraction(text) {
    const [top, bottom, ...more] = text.split(/\/|:| in | to | out of /);
    if (bottom === undefined) return scientific(text);
    if (more.length) return [];
    const mixed = top.match(/^(\d+) (\d+) ?$/);
    return signed(bottom, scientific).flatMap(({ value: under }) => {
      const overs = scientific(top.trim()).map(({ value }) => value);
      if (mixed && Number(mixed[2]) < under) overs.push(mixed[1] * under + Number(mixed[2]));
      return overs.map((over) => ({ value: over / under, place: 0 }));
    });
  }

  function withoutUnit(text, units) {
    const spellings = units.map(tidied).flatMap((word) => [word, word.replace("^", "")]);
    const words = [...spellings, "per"].map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
    const word = `(?:${words.sort((a, b) => b.length - a.length).join("|")})`;
    return text.replace(new RegExp(`^(-?)(?=\\p{Sc})${word}|[ /]*(?![\\d ])${word}(?:[ /]+${word})*$`, "gu"), "$1");
  }

  function readings(typed, units) {
    const text = tidied(typed).replace(/^[=≈~] ?/, "").replace(/(\S)\.$/, "$1");
    return [text, withoutUnit(text, units)]
      .flatMap((each) => {
        const bare = each.replace(/ ?(%|per ?cent)$/, "");
        const isPercent = bare !== each;
        return scaled(signed(bare, fraction), isPercent ? 0.01 : 1).map((number) => ({ ...number, isPercent }));
      })
      .filter(({ value }) => Number.isFinite(value));
  }

  const isNear = (value, aim) => Math.abs(value - aim.value) <= aim.tolerance + Math.abs(aim.value) * FLOAT_NOISE;

  function isRounded({ value, place }, key) {
    const isTelling = value ? isNear(value, { ...key, tolerance: Math.abs(key.value) / 5 }) : place <= 0.01;
    return key.tolerance > 0 && isTelling && isNear(value, { ...key, tolerance: place / 2 });
  }

  // Each verdict is its name in practice.html.j2, and what fills its gap.
  function ofNumber(typed, key) {
    if (!typed.trim()) return ["empty"];
    const numbers = readings(typed, key.units);
    if (!numbers.length) return ["unread"];
    if (numbers.some(({ value }) => isNear(value, key))) return ["right", key.shown];
    const rounded = numbers.some((number) => isRounded(number, key));
    const slip = key.slips.find((each) => numbers.some(({ value }) => isNear(value, each)));
    if (slip) return [rounded ? "slip-or-rounded" : "slip", slip.says];
    if (rounded) return ["rounded"];
    if (Math.abs(key.value) <= 1 && numbers.some((n) => !n.isPercent && isNear(n.value / 100, key))) return ["needs-percent"];
    return [numbers.some((n) => n.isPercent && isNear(n.value * 100, key)) ? "stray-percent" : "wrong"];
  }

  function ofChoice(chosen, key) {
    if (!chosen) return ["unchosen"];
    if (key.right.includes(Number(chosen))) return [key.right.length > 1 ? "tie" : "chosen"];
    const slip = key.slips.find(({ value }) => value === Number(chosen));
    return slip ? ["slip", slip.says] : ["wrong"];
  }

  const verdicts = JSON.parse(document.querySelector("script#verdicts").textContent);
  for (const form of document.querySelectorAll("form.blank")) {
    const key = JSON.parse(form.dataset.key);
    const show = (name, words = "") => {
      form.classList.toggle("right", ["right", "chosen", "tie"].includes(name));
      // A new node is announced even if its words are those of the last.
      const said = name ? [Object.assign(document.createElement("span"), { textContent: verdicts[name].replace("{}", () => words) })] : [];
      form.querySelector("[role=status]").replaceChildren(...said);
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      show(...(key.right ? ofChoice : ofNumber)(form.elements.answer.value, key));
    });
    form.addEventListener("input", () => show());
  }
  for (const part of document.querySelectorAll(".scripted")) part.hidden = false;
})();
