// Calls the functions of docs_build/in_browser. Python starts on the first call.
const bar = document.createElement("div");
bar.className = "python-status";
bar.hidden = true;
bar.innerHTML = `<progress></progress><span role="status"></span><button type="button">Stop</button>`;
bar.querySelector("button").onclick = () => stop("Stopped.");
document.body.append(bar);

let worker;
const waiting = [];

function stop(reason) {
  worker.terminate();
  worker = undefined;
  bar.hidden = true;
  for (const { reject } of waiting.splice(0)) reject(new Error(reason));
}

function receive({ data }) {
  if ("progress" in data) {
    bar.querySelector("span").textContent = data.progress;
  } else if ("error" in data) {
    stop(`Python failed: ${data.error}`);
  } else {
    waiting.shift().resolve(data.result);
    bar.hidden = waiting.length === 0;
  }
}

export function python(name, ...values) {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = receive;
    worker.onerror = () => stop("Python could not be loaded. Check the connection, and try again.");
    bar.querySelector("span").textContent = "Starting…";
  }
  bar.hidden = false;
  worker.postMessage({ name, values });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
