"use strict";
// Finding claims. Only text that the reader can see is searched, so that every match can be marked.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

const SPELT = {
  α: "alpha", δ: "delta", ε: "epsilon", θ: "theta", λ: "lambda", μ: "mu", ν: "nu", π: "pi", σ: "sigma", τ: "tau",
  φ: "phi", ψ: "psi", ω: "omega", ρ: "rho", η: "eta", "≤": "<=", "≥": ">=", "’": "'", "\u0302": "hat",
};
const STANDS_FOR = new Map(Object.entries({
  kl: "kullback leibler", js: "james stein", eb: "empirical bayes", mlr: "monotone likelihood ratio",
  "a.o": "asymptotically optimal",
}));

// Case, accents, the kind of dash and the spelling of a Greek letter make no difference.
const fold = (text) => [...text.normalize("NFKD").toLowerCase()].map((char) => SPELT[char] ?? char).join("")
  .replace(/[\p{M}^_{}]/gu, "").replace(/[\p{Pd}−\s]/gu, " ");
const wordsOf = (text) => fold(text).split(" ").map((word) => word.replace(/^[(["']+|[)\]"',.;:?]+$/g, "")).filter(Boolean);

// A word matches at the start of a word, so that "KL" is not found in "weakly", nor "1.2" in "21.2".
function pattern(word) {
  const forms = [word.replace(/[.*+?$()|[\]\\]/g, "\\$&"), STANDS_FOR.get(word)].filter(Boolean);
  return new RegExp(`(?<![\\p{L}\\d]|\\d\\.)(?:${forms.join("|")})`, "gu");
}

const textNodes = (node) => (node.nodeType === Node.TEXT_NODE ? [node] : [...node.childNodes].flatMap(textNodes));

// The folded text of an element, and the text node and offset from which each of its characters came.
function folded(element) {
  let text = "";
  const origins = [];
  for (const node of textNodes(element)) {
    node.data.split("").forEach((char, offset) => {
      text += fold(char);
      while (origins.length < text.length) origins.push([node, offset]);
    });
  }
  return { text, origins };
}

function mark(element, patterns) {
  const { text, origins } = folded(element);
  const marked = new Map();
  for (const match of patterns.flatMap((each) => [...text.matchAll(each)])) {
    for (const [node, offset] of origins.slice(match.index, match.index + match[0].length)) {
      marked.set(node, (marked.get(node) ?? new Set()).add(offset));
    }
  }
  for (const [node, offsets] of marked) {
    const runs = node.data.split("").map((_, offset) => (offsets.has(offset) ? "m" : "-")).join("");
    node.replaceWith(...[...runs.matchAll(/m+|-+/g)].map(({ 0: run, index }) => {
      const piece = node.data.slice(index, index + run.length);
      return run[0] === "m" ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece;
    }));
  }
}

function unmark(root) {
  for (const old of all("mark", root)) old.replaceWith(old.textContent);
}

// What a match in each part of a claim counts for.
const WEIGHTS = [["h4 > .id", 4], ["h4 > .named", 4], [".says", 3], [".where", 2], [".note", 1], ["h4 > .badge", 1]];

const claims = all(".claim").map((node) => {
  const home = node.parentNode;
  const where = Object.assign(document.createElement("p"), { className: "where" });
  where.append(...home.firstElementChild.cloneNode(true).childNodes);
  node.prepend(where);
  const fields = WEIGHTS.flatMap(([selector, weight]) =>
    all(selector, node).map((element) => ({ element, weight, text: fold(element.textContent) })));
  return { node, home, fields, id: wordsOf(node.id.replace("claim-", "")).join(" "), status: node.dataset.status };
});

// The claims that have every word, marked. First comes the one of that id, then its parts, then a
// definition that has the words, and then the others by where they have them.
function find(query, status) {
  const words = wordsOf(query), patterns = words.map(pattern), id = words.join(" ");
  const scored = claims.filter((claim) => !status || claim.status === status).flatMap((claim) => {
    const weights = patterns.map((each) =>
      Math.max(0, ...claim.fields.filter(({ text }) => text.search(each) >= 0).map(({ weight }) => weight)));
    if (weights.includes(0)) return [];
    const defines = claim.status === "definition" && weights.every((weight) => weight >= 3);
    const rank = claim.id === id ? 3 : claim.id.startsWith(`${id}/`) ? 2 : defines ? 1 : 0;
    return [{ claim, score: words.length && 1000 * rank + weights.reduce((sum, weight) => sum + weight) }];
  });
  const found = scored.sort((a, b) => b.score - a.score).map(({ claim }) => claim);
  for (const { element, text } of found.flatMap((claim) => claim.fields)) {
    if (patterns.some((each) => text.search(each) >= 0)) mark(element, patterns);
  }
  return found;
}
