// Each key presses something that is on the page, so it can do nothing that a click cannot.

const help = document.getElementById("shortcuts");
const enabled = help.querySelector("input");
const rows = () => [...document.querySelectorAll(".bookmarks > li[id]")];
// An id, as htmx replaces the row after each action.
let currentId = "";
const current = () => document.getElementById(currentId);

function focusRow(row) {
  if (!row) return;
  current()?.classList.remove("current");
  currentId = row.id;
  row.classList.add("current");
  row.querySelector("a.title, button")?.focus({ preventScroll: true });
  row.scrollIntoView({ block: "nearest" });
}

function move(step) {
  const all = rows();
  focusRow(current() ? all[all.indexOf(current()) + step] : all[0]);
}

const press = (selector) => () => document.querySelector(selector)?.click();
const pressInRow = (selector) => () => current()?.querySelector(selector)?.click();

const actions = {
  "/": () => document.querySelector('[type="search"]').select(),
  n: press('.search a[href$="/new"]'),
  j: () => move(1),
  k: () => move(-1),
  e: pressInRow('.actions a[href$="/edit"]'),
  v: pressInRow('.actions a[href$="/read"]'),
  i: pressInRow(".notes summary"),
  a: pressInRow('[name="archive"], [name="unarchive"]'),
  r: pressInRow('[name="read"]'),
  s: pressInRow('[name="save"]'),
  "#": pressInRow('[name="delete"]'),
  u: () => (current()?.querySelector('[data-key="u"]') ?? document.querySelector('[data-key="u"]'))?.click(),
  x: () => (document.getElementById("bulk") ? pressInRow('[name="ids"]') : press("#select"))(),
  "[": press('.pager [rel="prev"]'),
  "]": press('.pager [rel="next"]'),
  "?": () => {
    help.open = !help.open;
    help.scrollIntoView({ block: "nearest" });
  },
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches('input:not([type="checkbox"]), textarea, select');
  // Some keyboards need AltGr, which reads as Ctrl and Alt, for "#" and the brackets.
  const isCommand = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (isTyping && event.key === "Escape" && !event.defaultPrevented) event.target.blur();
  if (isTyping || isCommand || !enabled.checked || !Object.hasOwn(actions, event.key)) return;
  event.preventDefault();
  actions[event.key]();
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id && target.id === currentId) focusRow(target);
});

enabled.checked = localStorage.getItem("shortcuts") !== "off";
enabled.addEventListener("change", () => localStorage.setItem("shortcuts", enabled.checked ? "on" : "off"));
help.hidden = false;
