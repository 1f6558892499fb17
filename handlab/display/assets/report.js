// A report's hands: replaying one from a list, and opening those behind a figure.
// Without this script each figure keeps its tooltip, and each chapter shows one hand.
(() => {
  "use strict";

  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const dialog = document.querySelector("dialog");
  const slot = (name) => dialog.querySelector(`[data-slot=${name}]`);

  // What hand_lists.py and figure_index.py wrote for each chapter.
  const chapters = new Map(
    all(document, "section .hands > script").map((data) => [
      data.closest("section"),
      { panel: data.parentElement, ...JSON.parse(data.textContent) },
    ]),
  );
  // The figure that the dialog is about.
  let opened = null;
  const chapterOf = (element) => chapters.get((element.closest("dialog") ? opened : element).closest("section"));

  // Replaying a hand

  async function unpack(packed) {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const template = document.createElement("template");
    // handlab's own markup, in which every name is already escaped.
    template.innerHTML = await new Response(stream).text();
    return template.content.firstElementChild;
  }

  // A short list has a <template> for each hand, and a chapter has its many packed.
  function replayerOf(row) {
    const template = document.getElementById(row.dataset.hand);
    return template?.content.firstElementChild.cloneNode(true) ?? unpack(chapterOf(row).replayers[row.dataset.hand]);
  }

  const current = (list) => list.querySelector("[data-tab]:not([hidden]) [aria-current]");

  function mark(row) {
    all(row.closest(".hands"), "[aria-current]").forEach((each) => each.removeAttribute("aria-current"));
    row.setAttribute("aria-current", "true");
    makeTabStop(row);
    // Only the list scrolls, so that the replayer stays where it is.
    const box = row.closest(".scroll");
    box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }

  async function replay(row) {
    const list = row.closest(".hands");
    mark(row);
    const fresh = await replayerOf(row);
    if (!row.matches("[aria-current]") || !row.isConnected) return null;
    const old = list.querySelector(".replayer");
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(fresh);
    else slot("replayer").append(fresh);
    if (hadFocus) fresh.focus({ preventScroll: true });
    if (fresh.matches(".empty")) return fresh;
    const replayer = window.handlabReplayer(fresh);
    // The reader's choices carry over from hand to hand.
    if (old?.matches(".in-blinds")) replayer.blinds();
    if (old && !old.matches(".peek")) replayer.peek();
    if (row.dataset.standAt) replayer.showDecision(row.dataset.standAt);
    return fresh;
  }

  async function choose(row) {
    const fresh = await replay(row);
    fresh?.focus({ preventScroll: true });
    fresh?.querySelector(".stage")?.parentElement.scrollIntoView({ block: "nearest" });
  }

  function replayNeighbour(list, offset) {
    const rows = all(list, "[data-tab]:not([hidden]) [data-hand]");
    const next = rows[rows.indexOf(current(list)) + offset];
    if (next) replay(next);
  }

  // From a figure to its hands

  // The hands with a seat that has every label, each with the decision that a label is about.
  function handsWith(chapter, labels) {
    let found = new Map(chapter.handOfSeat.map((_, seat) => [seat, null]));
    for (const label of labels) {
      const seats = (chapter.seats[label] ?? []).map((seat, i) => [seat, chapter.decisions[label]?.[i]]);
      found = new Map(seats.filter(([seat]) => found.has(seat)).map(([seat, at]) => [seat, at ?? found.get(seat)]));
    }
    const hands = [...found].map(([seat, at]) => [chapter.handOfSeat[seat], at]);
    return new Map(hands.sort(([a], [b]) => a - b));
  }

  function listOf(chapter, name, hands) {
    const rows = new Map(all(chapter.panel, "[data-hand]").map((row) => [Number(row.dataset.hand), row]));
    const table = chapter.panel.querySelector("table");
    const [tab, box, copy] = [document.createElement("div"), document.createElement("div"), table.cloneNode()];
    tab.dataset.tab = `${name} (${hands.size.toLocaleString("en")}${chapter.whole ? "" : " here"})`;
    box.className = "scroll";
    copy.append(table.tHead.cloneNode(true));
    const body = copy.createTBody();
    for (const [hand, at] of hands) {
      const row = body.appendChild(rows.get(hand).cloneNode(true));
      row.dataset.standAt = at ?? "";
    }
    tab.appendChild(box).append(copy);
    return tab;
  }

  function showHands(figure, stat) {
    const chapter = chapterOf(figure);
    const around = [figure.closest("[data-label]")?.dataset.label, figure.closest("tbody tr[data-flags], td[data-flags]")?.dataset.flags];
    const labels = around.filter(Boolean);
    const choices = stat ? { Hits: [`--hit ${stat}`], "Passed up": [`--missed ${stat}`] } : { Hands: [] };
    const tabs = Object.entries(chapter && !isUnnamed(figure) ? choices : {})
      .map(([name, more]) => [name, handsWith(chapter, [...labels, ...more])])
      .filter(([, hands]) => hands.size)
      .map(([name, hands]) => listOf(chapter, name, hands));
    slot("lists").replaceChildren(...tabs);
    slot("replayer").replaceChildren();
    dialog.querySelector(".tabs").replaceChildren();
    slot("only").textContent = tabs.length === 1 ? tabs[0].dataset.tab : "";
    slot("some").hidden = !tabs.length || chapter.whole;
    slot("none").hidden = tabs.length > 0;
    window.handlabTables(dialog);
    makeReachable(dialog);
  }

  function replayFirst() {
    const row = dialog.querySelector("[data-tab]:not([hidden]) [data-hand]");
    return row && replay(row);
  }

  // No filter names the row of hands that have no date, say.
  const isUnnamed = (figure) => Boolean(figure.closest(".sortable tr:not([data-flags])"));

  // Each element around a figure adds the flags that narrow the hands down to it.
  function command(figure) {
    const flags = [];
    for (let part = figure; part; part = part.parentElement) flags.unshift(part.dataset.flags);
    return ["handlab hands", ...flags].filter(Boolean).join(" ");
  }

  async function explain(figure) {
    opened = figure;
    const definition = document.getElementById(`define-${figure.dataset.about}`);
    const stat = definition?.matches("[data-stat]") ? figure.dataset.about : "";
    const row = figure.closest(".sortable tr")?.cells[0].firstChild ?? figure.closest(".grid td")?.firstChild;
    slot("title").textContent = [definition?.querySelector("dt"), row].filter(Boolean).map((each) => each.textContent).join(" · ");
    slot("definition").textContent = definition?.querySelector("dd").textContent ?? "";
    slot("detail").textContent = figure.title;
    for (const line of all(dialog, "[data-lists]")) {
      const which = line.dataset.lists;
      line.hidden = isUnnamed(figure) || Boolean(stat) === (which === "all");
      line.querySelector("code").textContent = command(figure) + (stat ? ` --${which} ${stat}` : "");
    }
    showHands(figure, stat);
    dialog.showModal();
    dialog.scrollTop = 0;
    (await replayFirst())?.focus({ preventScroll: true });
  }

  function copy(pressed) {
    const code = pressed.parentElement.querySelector("code");
    getSelection().selectAllChildren(code);
    // Where the browser refuses, the command stays selected for the reader to copy.
    navigator.clipboard?.writeText(code.textContent).catch(() => {});
  }

  // The keyboard: Tab stops once in each table, and the arrows move within it.

  const OPENS = "[data-hand], [data-about]";
  const groupOf = (item) => item.closest("table, .key-stats");

  function makeTabStop(item) {
    all(groupOf(item), OPENS).forEach((each) => (each.tabIndex = each === item ? 0 : -1));
  }

  function makeReachable(root) {
    const firsts = all(root, "table, .key-stats").map((group) => group.querySelector(OPENS));
    firsts.filter(Boolean).forEach(makeTabStop);
  }

  function neighbour(item, key) {
    const items = all(groupOf(item), OPENS).filter((each) => each.offsetParent);
    const onward = key === "ArrowRight" || key === "ArrowDown";
    const ahead = onward ? items.slice(items.indexOf(item) + 1) : items.slice(0, items.indexOf(item)).reverse();
    const vertical = key === "ArrowUp" || key === "ArrowDown";
    return ahead.find((each) => !vertical || each.cellIndex === item.cellIndex);
  }

  const ACTIONS = {
    "[data-hand]": choose,
    "[data-about]": explain,
    "[data-copy]": copy,
    "dialog .tabs button": replayFirst,
  };

  function act(event) {
    if (event.target.matches("dialog, [data-close]")) return dialog.close();
    for (const [selector, action] of Object.entries(ACTIONS)) {
      const target = event.target.closest(selector);
      if (target) return action(target);
    }
  }

  function onKey(event) {
    const { key, target } = event;
    const offset = { ArrowUp: -1, ArrowDown: 1 }[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (offset && target.closest(".hands .replayer")) replayNeighbour(target.closest(".hands"), offset);
    else if (!target.matches(OPENS)) return;
    else if (key === "Enter" || key === " ") act(event);
    else if (offset || (key.startsWith("Arrow") && target.matches("[data-about]"))) {
      const next = neighbour(target, key);
      if (next?.matches("[data-hand]")) replay(next);
      if (next) makeTabStop(next);
      next?.focus();
    } else return;
    event.preventDefault();
  }

  document.addEventListener("click", act);
  document.addEventListener("keydown", onKey);
  for (const [section, chapter] of chapters) {
    // A row's name opens all of its hands.
    for (const row of all(section, ".sortable tbody tr[data-flags]")) {
      if (row.dataset.flags in chapter.seats) row.cells[0].dataset.about ??= "";
    }
  }
  for (const list of all(document, "section .hands")) list.querySelector("[data-hand]")?.setAttribute("aria-current", "true");
  makeReachable(document);
})();
