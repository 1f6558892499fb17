// Steps through hands. The page already holds every state of the table: an element marked
// data-steps="3 7" is shown from step 3 to step 7. So this script builds no HTML, and reads no name.
//
// handlabReplayer(element) starts a replayer, also one that was added later, and returns it.
// Each step sends a "replayer-step" event up from the element, with the replayer as its detail.
(() => {
  "use strict";

  const PLAY_DELAY = 900;
  const all = (root, selector) => [...root.querySelectorAll(selector)];

  class Replayer {
    constructor(root) {
      this.root = root;
      this.step = Number(root.dataset.step);
      this.slider = root.querySelector("input");
      this.timer = null;
      root.classList.add("live");
      all(root, ".controls, .keys").forEach((part) => (part.hidden = false));
      root.addEventListener("click", (event) => this.click(event));
      this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber));
      this.show(this.step);
    }

    // A lesson ends at its stop until the rest is asked for.
    get last() {
      return Number(this.root.dataset.stop ?? this.root.dataset.last);
    }

    // The index of the decision that is about to be made, or null.
    get decision() {
      const line = this.root.querySelector(`[data-decision][data-at="${this.step + 1}"]`);
      return line && Number(line.dataset.decision);
    }

    showDecision(decision) {
      this.jump((this.root.querySelector(`[data-decision="${decision}"]`)?.dataset.at ?? 1) - 1);
    }

    show(step) {
      this.step = Math.max(0, Math.min(this.last, step));
      this.root.dataset.step = this.step;
      for (const part of all(this.root, "[data-steps]")) {
        const [first, last] = part.dataset.steps.split(" ").map(Number);
        part.hidden = this.step < first || this.step > last;
      }
      for (const line of all(this.root, "[data-at]")) {
        line.classList.toggle("current", Number(line.dataset.at) === this.step);
        line.classList.toggle("ahead", Number(line.dataset.at) > this.step);
      }
      this.slider.max = this.last;
      this.slider.value = this.step;
      const [log, line] = [".log ol", ".current"].map((each) => this.root.querySelector(each));
      if (line) log.scrollTop = line.offsetTop - log.clientHeight / 2;
      this.root.dispatchEvent(new CustomEvent("replayer-step", { bubbles: true, detail: this }));
    }

    jump(step) {
      this.pause();
      this.show(step);
    }

    move(where) {
      const streets = all(this.root, ".street[data-at]").map((line) => Number(line.dataset.at));
      const steps = {
        first: 0,
        back: this.step - 1,
        next: this.step + 1,
        last: this.last,
        "street-back": streets.findLast((step) => step < this.step) ?? 0,
        "street-next": streets.find((step) => step > this.step) ?? this.last,
      };
      this.jump(steps[where]);
    }

    play() {
      if (this.timer) return this.pause();
      if (this.step === this.last) this.show(0);
      this.press("play", true);
      this.timer = setInterval(() => {
        this.show(this.step + 1);
        if (this.step === this.last || !this.root.isConnected) this.pause();
      }, PLAY_DELAY);
    }

    pause() {
      clearInterval(this.timer);
      this.timer = null;
      this.press("play", false);
    }

    // Each amount holds its other spelling.
    blinds() {
      this.press("blinds", this.root.classList.toggle("in-blinds"));
      for (const amount of all(this.root, "data[value]")) {
        [amount.textContent, amount.value] = [amount.value, amount.textContent];
      }
    }

    peek() {
      if ("stop" in this.root.dataset) return;
      this.press("peek", this.root.classList.toggle("peek"));
    }

    reveal() {
      const stop = this.last;
      delete this.root.dataset.stop;
      all(this.root, "[data-later]").forEach((part) => (part.hidden = false));
      this.root.querySelector("[data-do=reveal]").hidden = true;
      this.peek();
      this.root.focus({ preventScroll: true });
      this.jump(stop + 1);
      this.root.querySelector(".answer")?.scrollIntoView({ block: "nearest" });
    }

    press(action, pressed) {
      this.root.querySelector(`[data-do=${action}]`)?.setAttribute("aria-pressed", pressed);
    }

    click(event) {
      const data = event.target.closest("[data-move], [data-do], [data-at]")?.dataset;
      if (data?.move) this.move(data.move);
      else if (data?.do) this[data.do]();
      else if (data?.at) this.jump(Number(data.at));
    }

    // True if the key meant something.
    key(event) {
      const actions = {
        ArrowLeft: () => this.move(event.shiftKey ? "street-back" : "back"),
        ArrowRight: () => this.move(event.shiftKey ? "street-next" : "next"),
        Home: () => this.move("first"),
        End: () => this.move("last"),
        " ": () => this.play(),
        b: () => this.blinds(),
        c: () => this.peek(),
      };
      actions[event.key]?.();
      return event.key in actions;
    }
  }

  const replayers = new WeakMap();

  function of(root) {
    if (!replayers.has(root)) replayers.set(root, new Replayer(root));
    return replayers.get(root);
  }

  // Keys go to the focused replayer while its table is on the screen, and else to the nearest
  // that is. In a notebook they are the notebook's own, unless a replayer has the focus.
  function steered(focused) {
    const stage = (root) => root.querySelector(".stage").getBoundingClientRect();
    const inView = (root) => stage(root).bottom > 0 && stage(root).top < innerHeight;
    const distance = (root) => Math.abs(stage(root).top + stage(root).bottom - innerHeight);
    if (focused && inView(focused)) return focused;
    const scope = document.querySelector("body.handlab dialog[open]") ?? document;
    return all(scope, "body.handlab .replayer.live")
      .filter(inView)
      .sort((a, b) => distance(a) - distance(b))[0];
  }

  function onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.matches("textarea, select, input:not(.replayer *)")) return;
    if (key === " " && target.matches("button, summary")) return;
    // Among a table's figures, the arrows move the focus.
    if (target.matches("[data-about]")) return;
    const focused = target.closest(".replayer.live");
    const root = steered(focused);
    // Home, End and Space scroll the page, so only the focused replayer takes them.
    if (["Home", "End", " "].includes(key) && root !== focused) return;
    if (root && of(root).key(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  // A notebook runs this script once for each cell.
  if (!window.handlabReplayer) {
    window.handlabReplayer = of;
    window.addEventListener("keydown", onKey, true);
  }
  all(document, ".handlab .replayer:not(.empty)").forEach(window.handlabReplayer);
})();
