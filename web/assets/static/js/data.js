// The Data page follows its unfinished jobs, and shows what they have added.
import { showTasks } from "./progress.js";

const pollMilliseconds = 500;

// refresh leaves the forms alone, since something may be typed in them.
async function refresh() {
  const response = await fetch("/data" + location.search);
  if (!response.ok) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["summary", "jobs", "loaded", "found"]) {
    document.getElementById(id).replaceWith(fresh.getElementById(id));
  }
}

async function update(row) {
  const response = await fetch(`/api/v1/jobs/${row.dataset.job}`);
  if (!response.ok) return;
  const { state, outcomes = [], progress = [] } = await response.json();
  if (`${state} ${outcomes.length}` === row.dataset.stage) showTasks(row.querySelector(".tasks"), progress);
  else await refresh();
}

async function followJobs(page) {
  const rows = page.querySelectorAll("[data-job]");
  if (!rows.length) return;
  await Promise.allSettled([...rows].map(update)); // The server may be restarting; the job will resume.
  setTimeout(followJobs, pollMilliseconds, page);
}

export function enhanceData(page) {
  const chooser = page.querySelector("[data-limit]");
  chooser.addEventListener("change", () => {
    chooser.setCustomValidity(chooser.files[0]?.size > chooser.dataset.limit ? chooser.dataset.tooLarge : "");
    chooser.reportValidity();
  });
  followJobs(page);
}
