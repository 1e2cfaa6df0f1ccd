// Completes the tag at the caret from the member's own, most used first.

export function completeTags(input, { prefix }) {
  const list = document.createElement("ul");
  Object.assign(list, { id: `${input.name}-completions`, className: "completions", role: "listbox", hidden: true });
  list.setAttribute("aria-label", "Your tags");
  input.after(list);
  input.role = "combobox";
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  let chosen = -1;
  let latest = 0;

  const wordAtCaret = () => input.value.slice(0, input.selectionStart).match(/[^\s,(]*$/)[0];

  function show(tags) {
    list.replaceChildren(...tags.map(option));
    list.hidden = !tags.length;
    input.setAttribute("aria-expanded", !list.hidden);
    choose(-1);
  }

  function close() {
    latest += 1;
    show([]);
  }

  function option({ name, uses }, index) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${index}`, role: "option" });
    item.dataset.tag = name;
    item.append(name, Object.assign(document.createElement("small"), { className: "muted", textContent: uses }));
    return item;
  }

  function choose(index) {
    chosen = index;
    for (const [at, item] of [...list.children].entries()) item.ariaSelected = at === index;
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function accept(item) {
    const end = input.selectionStart;
    input.setRangeText(`${prefix}${item.dataset.tag} `, end - wordAtCaret().length, end, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  input.addEventListener("input", async () => {
    const word = wordAtCaret();
    if (!word.startsWith(prefix) || word.length <= prefix.length) return close();
    const asked = ++latest;
    const query = new URLSearchParams({ q: word.slice(prefix.length), limit: 8 });
    const response = await fetch(`/api/tags/complete/?${query}`).catch(() => null);
    const tags = response?.ok ? (await response.json()).results : [];
    if (asked === latest) show(tags);
  });

  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const count = list.children.length;
    if (event.key === "ArrowDown") choose((chosen + 1) % count);
    else if (event.key === "ArrowUp") choose((Math.max(chosen, 0) + count - 1) % count);
    else if (event.key === "Escape") close();
    else if (["Enter", "Tab"].includes(event.key) && chosen >= 0) accept(list.children[chosen]);
    else return;
    event.preventDefault();
  });

  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const item = event.target.closest("li");
    if (item) accept(item);
  });
  input.addEventListener("blur", close);
  close();
}
