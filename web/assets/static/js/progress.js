// Downloads and set-up that a first request has to wait for.
import { element } from "./dom.js";

const pollMilliseconds = 500;

function amount({ done, total, bytes }) {
  const count = (n) => Math.round(bytes ? n / 1e6 : n).toLocaleString("en");
  if (!done && !total) return "";
  return count(done) + (total ? ` of ${count(total)}` : "") + (bytes ? " MB" : "");
}

export function showTasks(list, tasks) {
  list.replaceChildren(...tasks.map((task) => {
    const bar = element("progress", { ariaLabel: task.task, ...(task.total && { max: task.total, value: task.done }) });
    return element("div", { className: "task" }, task.task, element("span", { className: "muted" }, amount(task)), bar);
  }));
}

// watchActivity shows progress while an ordinary form waits for its next page.
export function watchActivity(form) {
  const live = document.querySelector("#live");
  let timer;
  async function poll() {
    live.hidden = false;
    const response = await fetch("/api/v1/activity").catch(() => null); // Leaving the page cancels it.
    if (response?.ok) showTasks(live.querySelector(".tasks"), (await response.json()).tasks);
  }
  form.addEventListener("submit", () => (timer ??= setInterval(poll, pollMilliseconds)));
  addEventListener("pagehide", () => {
    timer = clearInterval(timer);
    live.hidden = true;
  });
}
