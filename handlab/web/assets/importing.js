// Starts an import from the form or from dropped files, and follows it to its receipt.
(() => {
  "use strict";

  const form = document.querySelector(".importing form");
  if (!form) return;
  const POLL_DELAY = 300;
  const [button, bar, output] = ["button", "progress", "output"].map((each) => form.querySelector(each));
  const imported = document.getElementById("imported");

  async function follow() {
    output.textContent = "Sending…";
    let job = await (await review.ask(form.action, { method: "POST", body: new FormData(form) })).json();
    while (job.running) {
      output.textContent = `${job.doing}…`;
      if (job.done === null) bar.removeAttribute("value");
      else bar.value = job.done;
      await new Promise((resume) => setTimeout(resume, POLL_DELAY));
      job = await (await review.ask(form.action)).json();
    }
    if (job.error) throw new Error(job.error);
    output.textContent = "";
    imported.firstElementChild.innerHTML = job.receipt;
    imported.querySelector("a.button").search = new URLSearchParams({ owner: job.owner });
    imported.hidden = false;
    imported.querySelector("a.button").focus();
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    [button.disabled, bar.hidden, imported.hidden, output.className] = [true, false, true, ""];
    try {
      await follow();
    } catch (error) {
      Object.assign(output, { textContent: `Not imported: ${error.message}`, className: "lost" });
    }
    [button.disabled, bar.hidden, form.elements.files.value] = [false, true, ""];
  });

  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    form.elements.files.files = event.dataTransfer.files;
    if (!button.disabled) form.requestSubmit();
  });
})();
