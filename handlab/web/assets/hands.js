// The list of hands beside the replayer, and the marks that are typed there.
(() => {
  "use strict";

  const pane = document.getElementById("hand");
  if (!pane) return;
  const SAVE_DELAY = 400;
  const QUICK_TAG = "review";
  const rows = () => [...document.querySelectorAll(".hand-list tbody tr")];
  // By row: the promise of its replayer and form. They are kept, and so is whatever was typed.
  const loaded = new Map();
  const unsaved = new Set();
  let current = null;
  let saving = Promise.resolve();

  function load(row) {
    if (!loaded.has(row)) loaded.set(row, fetchHand(row));
    return loaded.get(row);
  }

  async function fetchHand(row) {
    const holder = document.createElement("div");
    try {
      holder.innerHTML = await (await review.ask(row.querySelector("a").href)).text();
      watch(holder, row);
    } catch (error) {
      loaded.delete(row);
      holder.className = "lost";
      holder.textContent = `This hand cannot be shown: ${error.message}`;
    }
    return holder;
  }

  const replayerIn = (holder) => {
    const root = holder.querySelector(".replayer:not(.empty)");
    return root && window.handlabReplayer(root);
  };

  async function open(row) {
    current?.removeAttribute("aria-current");
    current = row;
    row.setAttribute("aria-current", "true");
    row.scrollIntoView({ block: "nearest" });
    history.replaceState(null, "", `#${row.dataset.hand}`);
    const holder = await load(row);
    if (row !== current) return;
    const inBlinds = pane.querySelector(".in-blinds") !== null;
    pane.replaceChildren(holder);
    const replayer = replayerIn(holder);
    if (replayer) {
      if (inBlinds !== replayer.root.matches(".in-blinds")) replayer.blinds();
      const { decision } = holder.querySelector("form").dataset;
      if (decision) replayer.showDecision(decision);
      replayer.root.focus({ preventScroll: true });
    }
    const next = rows()[rows().indexOf(row) + 1];
    if (next) load(next);
  }

  function move(offset) {
    const row = rows()[rows().indexOf(current) + offset];
    const page = document.querySelector(offset > 0 ? "[rel=next]" : "[rel=prev]");
    if (row) open(row);
    else if (page) location = page.href + (offset > 0 ? "" : "#last");
  }

  function watch(holder, row) {
    const form = holder.querySelector("form");
    let timer;
    const saveSoon = (delay) => {
      clearTimeout(timer);
      unsaved.add(form);
      form.querySelector("output").textContent = "Saving…";
      // One at a time, so that an earlier text cannot land on top of a later one.
      timer = setTimeout(() => (saving = saving.then(() => save(form, row))), delay);
    };
    form.addEventListener("input", (event) => {
      const { stop } = form.elements;
      const replayer = replayerIn(holder);
      if (event.target === stop) {
        const { decision } = stop.selectedOptions[0].dataset;
        if (decision) replayer.showDecision(decision);
      } else if (!stop.value && replayer) {
        // A mark belongs to the decision that the replayer stands at.
        stop.value = stop.querySelector(`[data-decision="${replayer.decision}"]`)?.value ?? "";
      }
      saveSoon(SAVE_DELAY);
    });
    form.addEventListener("change", () => unsaved.has(form) && saveSoon(0));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      saveSoon(0);
      backToHand();
    });
  }

  async function save(form, row) {
    const [output, retry] = ["output", "button"].map((each) => form.querySelector(each));
    const typed = () => new URLSearchParams(new FormData(form));
    const body = typed();
    const cell = row.lastElementChild;
    try {
      const saved = await (await review.ask(form.action, { method: "POST", body })).json();
      cell.textContent = saved.marks;
      if (String(typed()) === String(body)) {
        unsaved.delete(form);
        output.textContent = "Saved.";
      }
      retry.hidden = true;
    } catch (error) {
      cell.textContent = "not saved";
      output.textContent = `Not saved: ${error.message}`;
      retry.hidden = false;
    }
    [cell, output].forEach((each) => each.classList.toggle("lost", !retry.hidden));
  }

  function toggleQuickTag() {
    const field = pane.querySelector("[name=tags]");
    const tags = field.value.split(",").map((tag) => tag.trim()).filter(Boolean);
    const others = tags.filter((tag) => tag !== QUICK_TAG);
    field.value = (others.length < tags.length ? others : [...tags, QUICK_TAG]).join(", ");
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  }

  function typeIn(name) {
    const field = pane.querySelector(`[name=${name}]`);
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
  }

  const backToHand = () => pane.querySelector(".replayer")?.focus({ preventScroll: true });

  async function downloadLesson(event) {
    event.preventDefault();
    const message = document.getElementById("lesson-error");
    try {
      await saving;
      const page = await (await review.ask(event.target.action, { method: "POST" })).blob();
      Object.assign(document.createElement("a"), { href: URL.createObjectURL(page), download: "lesson.html" }).click();
      message.hidden = true;
    } catch (error) {
      Object.assign(message, { textContent: `No lesson: ${error.message}`, hidden: false });
    }
  }

  review.onKeys({
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    j: () => move(1),
    k: () => move(-1),
    m: toggleQuickTag,
    t: () => typeIn("tags"),
    n: () => typeIn("note"),
    q: () => typeIn("ask"),
    Escape: backToHand,
  });
  document.querySelector(".hand-list tbody").addEventListener("click", async (event) => {
    event.preventDefault();
    await open(event.target.closest("tr"));
    pane.scrollIntoView({ block: "nearest" });
  });
  document.querySelector("form.lesson").addEventListener("submit", downloadLesson);
  addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

  const wanted = location.hash.slice(1);
  open(wanted === "last" ? rows().at(-1) : (rows().find((row) => row.dataset.hand === wanted) ?? rows()[0]));
})();
