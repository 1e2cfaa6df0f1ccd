import { completeTags } from "./tag-completion.js";

for (const input of document.querySelectorAll("[data-complete]")) {
  completeTags(input, { prefix: input.dataset.complete === "search" ? "#" : "" });
}

// A result's link passes through the site to count the click. "Copy link" should not.
document.addEventListener("contextmenu", (event) => {
  const link = event.target.closest("a[data-url]");
  if (!link) return;
  const counted = link.href;
  link.href = link.dataset.url;
  document.addEventListener("pointerdown", () => (link.href = counted), { once: true });
});

// A suggested value, such as a tag's name, gives way to the first key.
document.querySelector("input[autofocus]")?.select();
