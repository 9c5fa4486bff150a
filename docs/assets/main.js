import katex from "../vendor/katex/katex.mjs";
import { makeRunnable } from "./examples.js";
import { makeMarkable, offerPractice } from "./exercises.js";
import { makeExplorer } from "./explorer.js";

const all = (selector) => document.querySelectorAll(selector);

// Arithmatex wraps each formula in \( \) or \[ \].
for (const formula of all(".arithmatex")) {
  katex.render(formula.textContent.trim().slice(2, -2), formula, { displayMode: formula.tagName === "DIV" });
  // Punctuation joins the formula before it, or a line could begin with it.
  const next = formula.nextSibling;
  if (/^[.,:;]/.test(next?.nodeValue)) formula.append(next.splitText(1).previousSibling);
}
all(".example.runnable").forEach(makeRunnable);
all("form.exercise").forEach(makeMarkable);
all("button.practice").forEach(offerPractice);
all("form.explorer").forEach(makeExplorer);
