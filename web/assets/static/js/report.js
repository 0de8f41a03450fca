// A report: opening figures in place, and copying.
import { drawCharts } from "./charts.js";

const confirmationMilliseconds = 2000;

export function enhanceReport(report) {
  const panelAt = (hash) => (/^#figure-\d+$/.test(hash) ? report.querySelector(hash) : null);
  const marksOf = (panel) => report.querySelectorAll(`.mark[href="#${panel.id}"]`);
  let current, opener;

  function setOpen(panel, open) {
    panel.classList.toggle("open", open);
    for (const mark of marksOf(panel)) mark.ariaExpanded = open;
  }

  function show(panel, from = marksOf(panel)[0]) {
    if (current) setOpen(current, false);
    [current, opener] = [panel, from];
    setOpen(panel, true);
    drawCharts(panel);
  }

  function open(panel, from) {
    show(panel, from);
    panel.focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest" });
  }

  function close() {
    if (!current) return;
    setOpen(current, false);
    current = null;
    opener.focus();
  }

  report.addEventListener("click", (event) => {
    const control = event.target.closest("a, [data-copy]");
    if (!control || event.ctrlKey || event.metaKey) return;
    const panel = panelAt(control.getAttribute("href"));
    if (control.matches("[data-copy]")) copy(control);
    else if (control.matches(".close") || (panel && panel === current && control.matches(".mark"))) close();
    else if (panel) open(panel, control.matches(".mark") ? control : undefined);
    else return;
    event.preventDefault();
  });
  report.addEventListener("keydown", ({ key }) => key === "Escape" && close());

  const openLinked = () => panelAt(location.hash) && open(panelAt(location.hash));
  addEventListener("hashchange", openLinked);
  const refused = report.querySelector(".figure.open");
  const panels = report.querySelectorAll(".figure");
  if (panels.length === 1) show(panels[0]);
  if (refused) open(refused);
  else openLinked();
}

async function copy(control) {
  control.dataset.label ??= control.textContent;
  try {
    await navigator.clipboard.writeText(control.href ?? control.dataset.copy);
    control.textContent = "Copied";
  } catch {
    control.textContent = "The browser refused to copy";
  }
  setTimeout(() => (control.textContent = control.dataset.label), confirmationMilliseconds);
}
