import { CodeJar } from "../vendor/codejar/codejar.js";

// Prism's files are plain scripts that look for this global.
window.Prism = { manual: true };
const prism = import("../vendor/prismjs/prism-core.min.js").then(
  () => import("../vendor/prismjs/prism-python.min.js"),
);

// Makes a <code> element editable. Ctrl+Enter submits, and Tab still moves the focus.
export async function editor(code, submit) {
  await prism;
  const text = code.textContent;
  code.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      submit();
    }
  });
  const highlight = () => (code.innerHTML = Prism.highlight(code.textContent, Prism.languages.python));
  const jar = CodeJar(code, highlight, { tab: "    ", indentOn: /[:([{]$/, catchTab: false, addClosing: false });
  jar.updateCode(text);
  Object.assign(code, { role: "textbox", ariaMultiLine: "true", ariaLabel: "Python code, editable" });
  Object.assign(code.style, { whiteSpace: "pre", outline: "" });
  return jar;
}
