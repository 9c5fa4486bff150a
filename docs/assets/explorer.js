import { python } from "./python.js";

export function makeExplorer(form) {
  const picture = form.querySelector(".picture");
  const rows = form.querySelector("tbody");
  const { horizon, slider } = form.elements;
  let drawing = false;
  let stale = false;

  // Changes that arrive during a drawing are answered together by the next one.
  async function redraw() {
    stale = true;
    if (drawing) return;
    drawing = true;
    picture.ariaBusy = "true";
    try {
      while (stale) {
        stale = false;
        const data = new FormData(form);
        const columns = ["time", "status", "score"].map((name) => data.getAll(name));
        const choices = ["horizon", "controls", "boundary"].map((name) => data.get(name));
        picture.innerHTML = await python("explorer.draw", ...columns, ...choices);
      }
    } catch (error) {
      picture.textContent = error.message;
    }
    drawing = false;
    picture.ariaBusy = "false";
  }

  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target }) => {
    if (target === slider) {
      horizon.value = slider.value;
    } else {
      const times = new FormData(form).getAll("time").map(Number).filter(Number.isFinite);
      slider.max = Math.ceil(Math.max(1, ...times));
      slider.value = horizon.value;
    }
    redraw();
  };
  form.onclick = ({ target }) => {
    if (target.name === "add") rows.append(rows.lastElementChild.cloneNode(true));
    else if (target.name === "remove" && rows.children.length > 1) target.closest("tr").remove();
    else return;
    redraw();
  };
}
