// Tabs, sorting and printing. Without this script every tab shows, one under another.
//
// handlabTables(element) starts the tabs and tables in an element that was added later.
(() => {
  "use strict";

  const all = (root, selector) => [...root.querySelectorAll(selector)];

  function makeTabs(bar) {
    const panel = bar.closest(".panel");
    const tabs = all(panel, "[data-tab]");
    if (tabs.length < 2) return;
    const buttons = tabs.map((tab, i) => {
      const button = document.createElement("button");
      return Object.assign(button, { className: "button", textContent: tab.dataset.tab, onclick: () => choose(i) });
    });
    function choose(chosen) {
      tabs.forEach((tab, i) => (tab.hidden = i !== chosen));
      buttons.forEach((each, i) => each.setAttribute("aria-pressed", i === chosen));
    }
    bar.replaceChildren(...buttons);
    panel.classList.add("live-tabs");
    choose(0);
  }

  function sort(heading) {
    const table = heading.closest("table");
    const was = heading.getAttribute("aria-sort");
    const ascending = was ? was === "descending" : heading.matches(".text, .prose");
    all(table, "[aria-sort]").forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");

    const cell = (row) => row.cells[heading.cellIndex];
    const compare = (a, b) =>
      a.dataset.sort && b.dataset.sort
        ? a.dataset.sort - b.dataset.sort
        : a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    // A missing figure goes last, whichever way the column is sorted.
    const missing = (row) => cell(row).dataset.sort === "";
    const rows = [...table.tBodies[0].rows].sort(
      (a, b) => missing(a) - missing(b) || (ascending ? 1 : -1) * compare(cell(a), cell(b)),
    );
    table.tBodies[0].append(...rows);
  }

  // Not a real button: Chromium prints one only on the first page of a table.
  function makeSortable(heading) {
    const button = Object.assign(document.createElement("span"), {
      role: "button",
      tabIndex: 0,
      textContent: heading.textContent,
      onclick: () => sort(heading),
      onkeydown: (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        sort(heading);
      },
    });
    heading.replaceChildren(button);
  }

  // Paper cannot unfold anything.
  addEventListener("beforeprint", () => {
    const folded = all(document, "details:not([open])");
    folded.forEach((each) => (each.open = true));
    addEventListener("afterprint", () => folded.forEach((each) => (each.open = false)), { once: true });
  });

  window.handlabTables = (root) => {
    all(root, ".tabs").forEach(makeTabs);
    all(root, "table.sortable thead th").forEach(makeSortable);
  };
  window.handlabTables(document);
})();
