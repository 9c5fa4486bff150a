import { editor } from "./editor.js";
import { python } from "./python.js";

function say(verdict, status, message) {
  verdict.className = `verdict ${status}`;
  verdict.textContent = message;
}

export async function makeMarkable(form) {
  const verdict = form.querySelector(".verdict");
  const button = form.querySelector("button");
  const starter = form.querySelector(".starter code");
  const jar = starter && (await editor(starter, () => button.click()));
  form.onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    say(verdict, "", "");
    try {
      const answer = jar ? jar.toString() : new FormData(form).get("answer");
      const { status, message } = await python("cards.mark", form.dataset.exercise, answer);
      say(verdict, status, message);
    } catch (error) {
      say(verdict, "unreadable", error.message);
    }
    button.disabled = false;
  };
  button.disabled = false;
}

export function offerPractice(button) {
  const place = button.previousElementSibling;
  button.disabled = false;
  button.onclick = async () => {
    try {
      place.innerHTML = await python("cards.practice", button.dataset.topic, Math.floor(Math.random() * 1e5));
      await makeMarkable(place.querySelector("form"));
    } catch (error) {
      place.textContent = error.message;
    }
  };
}
