// The home page's box: sends it without leaving the page, and shows the answer as it is written.
import { element } from "./dom.js";
import { postForEvents } from "./events.js";
import { showTasks } from "./progress.js";
import { enhanceReport } from "./report.js";

const find = (selector) => document.querySelector(selector);
let running;

export function enhanceBox(form) {
  const { text, file, unchoose, ask, check } = form.elements;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, event.submitter === ask);
  });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    form.requestSubmit(text.value.trim().endsWith("?") ? ask : check);
  });
  find(".examples").addEventListener("submit", (event) => {
    event.preventDefault();
    text.value = event.submitter.value;
    setFiles(file, null);
    send(form, event.target.action === ask.formAction);
  });
  find("#stop").addEventListener("click", () => {
    running.abort();
    text.focus();
  });
  file.addEventListener("change", () => (unchoose.hidden = !file.value));
  unchoose.addEventListener("click", () => {
    setFiles(file, null);
    file.focus();
  });
  acceptDrops(form, file);
}

function setFiles(input, files) {
  if (files) input.files = files;
  else input.value = "";
  input.dispatchEvent(new Event("change"));
}

function acceptDrops(form, input) {
  for (const name of ["dragover", "dragleave", "drop"]) {
    form.addEventListener(name, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("dropping", name === "dragover");
      if (name === "drop") setFiles(input, event.dataTransfer.files);
    });
  }
}

async function send(form, asking) {
  running?.abort();
  const mine = (running = new AbortController());
  const live = find("#live");
  const answer = new Answer(live.querySelector(".prose"));
  const handlers = {
    progress: ({ tasks }) => showTasks(live.querySelector(".tasks"), tasks),
    text: ({ text }) => answer.write(text),
    claim: (claim) => answer.mark(claim),
    report: showReport,
    error: ({ detail }) => showProblem(detail),
  };
  showProblem("");
  find("#draft").replaceChildren();
  handlers.progress({ tasks: [] });
  live.querySelector(".working").textContent = asking ? "Asking the model, and checking each figure as it comes" : "Checking the figures";
  live.hidden = false;
  live.scrollIntoView({ block: "center" });
  try {
    for await (const { name, data } of postForEvents(asking ? "/ask" : "/check", new FormData(form), mine.signal)) {
      handlers[name](data);
    }
  } catch {
    if (!mine.signal.aborted) showProblem("The connection to rigor was lost. Is it still running?");
  }
  if (running === mine) live.hidden = true;
}

function showProblem(message) {
  const problem = find("#problem");
  problem.textContent = message;
  if (message) problem.scrollIntoView({ block: "nearest" });
}

// A kept report has a page of its own. One that was not kept is shown under its draft.
function showReport({ location: address, html }) {
  if (address) return location.assign(address);
  const draft = find("#draft");
  draft.innerHTML = html; // Rendered, and escaped, by the server's templates.
  enhanceReport(draft.querySelector(".report"));
  requestAnimationFrame(() => {
    draft.focus({ preventScroll: true });
    draft.scrollIntoView();
  });
}

// An Answer is the text so far. A claim's offsets count code points, so it is kept as those.
class Answer {
  points = [];
  claims = [];

  constructor(node) {
    this.node = node;
    node.replaceChildren();
  }

  write(text) {
    for (const point of text) this.points.push(point);
    this.node.append(text);
  }

  mark(claim) {
    this.claims.push(claim);
    this.claims.sort((a, b) => a.start - b.start);
    const slice = (start, end) => this.points.slice(start, end).join("");
    let at = 0;
    const parts = this.claims.flatMap(({ phrase: { start, end }, verdict, revision }) => {
      if (start < at) return [];
      const before = slice(at, start);
      at = end;
      const word = element("small", { className: "verdict" }, verdict[0].toUpperCase() + verdict.slice(1));
      const figure = revision ? [element("del", {}, slice(start, end)), element("ins", {}, revision.text)] : [slice(start, end)];
      return [before, element("span", { className: `mark ${verdict}` }, element("span", {}, ...figure), word)];
    });
    this.node.replaceChildren(...parts, slice(at));
  }
}
