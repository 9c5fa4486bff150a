import { editor } from "./editor.js";
import { python } from "./python.js";

// For each example, its last text that ran without an error. Later examples build on those.
const working = [];

export async function makeRunnable(example, place) {
  const code = example.querySelector("code");
  const output = example.querySelector(".output");
  const original = { code: code.textContent, output: output.textContent };
  working[place] = original.code;

  const tools = document.createElement("div");
  tools.className = "tools";
  tools.innerHTML = `<button type="button" class="primary" title="Ctrl+Enter">Run</button>
    <button type="button">Reset</button><span>Click the code to edit it.</span>`;
  const [run, reset] = tools.querySelectorAll("button");
  const jar = await editor(code, () => run.click());
  output.before(tools);

  let explained = original.code; // the text that the output belongs to
  function show(text, state) {
    output.textContent = text;
    example.dataset.state = state;
  }

  jar.onUpdate((text) => text !== explained && (example.dataset.state = "edited"));
  reset.onclick = () => {
    jar.updateCode((explained = working[place] = original.code));
    show(original.output, "original");
  };
  run.onclick = async () => {
    const text = (explained = jar.toString());
    run.disabled = true;
    example.dataset.state = "running";
    try {
      const result = await python("session.run", working.slice(0, place), text);
      if (!result.failed) working[place] = text;
      show(result.output.trimEnd() || "(nothing was printed)", result.failed ? "failed" : "done");
    } catch (error) {
      show(error.message, "failed");
    }
    run.disabled = false;
  };
}
