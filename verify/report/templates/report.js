// The reader's view: the filter, what is unfolded, and the place. Each entry of the history keeps its own.
const [form, search, choice, expand, results, matches, shown] =
  ["filter", "search", "status", "expand", "results", "matches", "shown"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const folds = all("details"), evidence = all("details.evidence");
let placeBeforeSearch = 0;

// While there is a search or a filter, its results take the place of the report.
function filter() {
  const query = search.value.trim(), filtering = Boolean(query || choice.value);
  unmark(matches);
  for (const home of new Set(claims.filter(({ node }) => node.parentNode === matches).map((claim) => claim.home))) {
    home.append(...claims.filter((claim) => claim.home === home).map(({ node }) => node));
  }
  main.hidden = filtering;
  results.hidden = !filtering;
  if (!filtering) return;
  const found = find(query, choice.value);
  matches.append(...found.map(({ node }) => node));
  shown.textContent = found.length
    ? `${found.length} of ${claims.length} claims`
    : `No ${choice.value && `${choice.value} `}claim matches “${query}”. Try fewer words${choice.value && ", or any status"}.`;
}

function only(status) {
  search.value = "";
  choice.value = status;
  filter();
}

function setCurrent(node) {
  for (const old of all(".current")) old.classList.remove("current");
  node?.classList.add("current");
}

// A link opens what it leads to, and lifts a filter that would hide it.
function reveal() {
  const node = document.getElementById(location.hash.slice(1));
  if (!node) return;
  if (!matches.contains(node)) only("");
  const own = node.matches(".claim") ? node.querySelector(".evidence") : node.closest("details");
  if (own) own.open = true;
  setCurrent(node);
  node.scrollIntoView();
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

function remember() {
  const open = folds.flatMap((details, number) => (details.open ? [number] : []));
  const view = { query: search.value, status: choice.value, expand: expand.checked, open, y: scrollY, placeBeforeSearch };
  history.replaceState(view, "");
}

function restore(view) {
  if (!view) return reveal();
  ({ query: search.value, status: choice.value, expand: expand.checked, placeBeforeSearch } = view);
  const open = new Set(view.open);
  folds.forEach((details, number) => (details.open = open.has(number)));
  all(".supports[open]").forEach(spellOut);
  filter();
  setCurrent(document.getElementById(location.hash.slice(1)));
  scrollTo(0, view.y);
}

// The page holds each statement once. A list of supports copies them when it is first opened.
function spellOut(supports) {
  for (const item of all("li:not(:has(p))", supports)) {
    const says = document.getElementById(item.firstChild.hash.slice(1)).querySelector(".says").cloneNode(true);
    says.className = "aside";
    unmark(says);
    item.append(says);
  }
}

form.hidden = false;
form.addEventListener("submit", (event) => {
  event.preventDefault();
  search.blur(); // a phone's keyboard would cover the results
});
for (const control of [search, choice]) {
  control.addEventListener("input", () => {
    if (!main.hidden) placeBeforeSearch = scrollY;
    filter();
    scrollTo(0, main.hidden ? 0 : placeBeforeSearch);
  });
}
expand.addEventListener("input", () => {
  const top = form.getBoundingClientRect().bottom;
  const landmarks = all(".claim > :not(details, .where), main > section > h2").filter((node) => node.offsetHeight);
  const anchor = landmarks.find((node) => {
    const y = node.getBoundingClientRect().top;
    return y >= top && y < innerHeight;
  }) ?? landmarks.findLast((node) => node.getBoundingClientRect().top < top);
  const before = anchor?.getBoundingClientRect().top;
  for (const details of evidence) details.open = expand.checked;
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - before);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    search.focus({ preventScroll: true });
    search.select();
  } else if (event.key === "Escape" && event.target === search) {
    search.value = "";
    search.dispatchEvent(new Event("input"));
  } else return;
  event.preventDefault();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a, [data-defined]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  remember();
  history.pushState(null, "", link.getAttribute("href") ?? `#definition-${link.dataset.defined}`);
  if (link.dataset.only) {
    placeBeforeSearch = scrollY;
    only(link.dataset.only);
    scrollTo(0, 0);
  } else reveal();
  remember();
});
document.addEventListener("toggle", ({ target }) => target.matches(".supports[open]") && spellOut(target), true);

// Browsers limit how often the history may be written, so it is written once the reader pauses.
let pause;
for (const event of ["scroll", "input", "toggle"]) {
  addEventListener(event, () => {
    clearTimeout(pause);
    pause = setTimeout(remember, 150);
  }, true);
}
history.scrollRestoration = "manual";
addEventListener("popstate", (event) => restore(event.state));

for (const node of all("[data-node]")) {
  const arrows = all("[data-ends]", node.parentNode).filter((arrow) =>
    arrow.dataset.ends.split(" ").includes(node.dataset.node));
  for (const [event, lit] of [["mouseenter", true], ["focus", true], ["mouseleave", false], ["blur", false]]) {
    node.addEventListener(event, () => arrows.forEach((arrow) => arrow.classList.toggle("lit", lit)));
  }
}

let unfolded = [];
addEventListener("beforeprint", () => {
  unfolded = evidence.filter((details) => !details.open);
  unfolded.forEach((details) => (details.open = true));
  // Paper does not scroll: the style sheet shrinks a long formula to the page, given its width in ems.
  const formulas = all(".formula math");
  const ems = formulas.map((math) => math.getBoundingClientRect().width / parseFloat(getComputedStyle(math).fontSize));
  formulas.forEach((math, i) => math.style.setProperty("--ems", ems[i] || 1));
});
addEventListener("afterprint", () => unfolded.forEach((details) => (details.open = false)));

document.documentElement.className = "";
restore(history.state);
// Charts take their height only once they are decoded, which moves everything below them.
addEventListener("load", () => restore(history.state));
