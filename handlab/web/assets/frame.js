// What every review page does: keep its address clean, wait for long work, and open the filter bar.
const review = (() => {
  "use strict";

  // The cookie has the secret now, and a bookmark or a screenshot should not.
  const address = new URL(location);
  address.searchParams.delete("secret");
  history.replaceState(null, "", address);

  const filters = document.querySelector(".filters");
  filters?.querySelector("form").addEventListener("formdata", ({ formData }) => {
    const given = [...formData];
    given.forEach(([name]) => formData.delete(name));
    // An empty "by" means no groups, where a missing one means the usual.
    given.filter(([name, text]) => text.trim() || name === "by").forEach((each) => formData.append(...each));
  });

  // A page that waits for long work asks again, but not while filters are being typed.
  const AGAIN_DELAY = 1000;
  const askAgain = () => (filters.open ? setTimeout(askAgain, AGAIN_DELAY) : location.reload());
  if (document.getElementById("waiting")) setTimeout(askAgain, AGAIN_DELAY);

  // Runs the action for a key, unless the key is being typed into a field.
  function onKeys(actions) {
    document.addEventListener("keydown", (event) => {
      const typing = event.target.matches("input:not([type=range]), textarea, select");
      const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (typing && event.key !== "Escape") return;
      event.preventDefault();
      action();
    });
  }

  // Throws the server's own reason, or says that there is no server.
  async function ask(address, options) {
    const response = await fetch(address, options).catch(() => {
      throw new Error("handlab does not answer; is it still running?");
    });
    if (response.status >= 500) throw new Error("handlab failed; its terminal says why");
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  if (filters) {
    onKeys({
      f() {
        filters.open = true;
        filters.querySelector("input:not([type=hidden])").focus();
      },
      Escape() {
        if (filters.contains(document.activeElement)) filters.querySelector("summary").focus();
        filters.open = false;
      },
    });
  }
  return { onKeys, ask };
})();
