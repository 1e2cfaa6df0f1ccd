const form = document.getElementById("bookmark-form");
const { url, title, description, tags } = form.elements;
const alreadySaved = document.getElementById("already-saved");
const ruleTags = document.getElementById("rule-tags");
const changed = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

// What we filled in may be replaced when the address changes; what the member typed may not.
const filledIn = new Map();

function fillIn(field, text) {
  if (field.value && field.value !== filledIn.get(field)) return;
  field.value = text ?? "";
  filledIn.set(field, field.value);
  changed(field);
}

function addTag(name) {
  const present = tags.value.split(/[\s,]+/).filter(Boolean);
  // A half-typed word gives way to the suggestion that completes it.
  if (!/[\s,]$/.test(tags.value) && name.startsWith(present.at(-1)?.toLowerCase())) present.pop();
  tags.value = `${[...new Set([...present, name])].join(" ")} `;
  changed(tags);
}

async function lookUp() {
  const asked = url.value;
  const response = await fetch(`${form.dataset.check}?${new URLSearchParams({ url: asked })}`).catch(() => null);
  if (!response?.ok) return;
  const { bookmark, metadata, auto_tags: byRule } = await response.json();
  if (asked !== url.value) return;
  alreadySaved.hidden = !bookmark;
  if (bookmark) alreadySaved.querySelector("a").search = new URLSearchParams({ url: asked });
  ruleTags.hidden = !byRule.length;
  ruleTags.textContent = `Your rules will add: ${byRule.join(" ")}`;
  fillIn(title, metadata.title);
  fillIn(description, metadata.description);
}

if (form.dataset.check) {
  // Not on every key: each half-typed address would be fetched.
  url.addEventListener("input", (event) => {
    if (event.inputType === "insertFromPaste" || event.data?.length > 1) lookUp();
  });
  url.addEventListener("change", lookUp);
  if (url.value) lookUp();
}

// The address of a request has a limit, and suggestions read only the start.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.description = description.value.slice(0, 500);
});

form.addEventListener("click", (event) => {
  const suggestion = event.target.closest("[data-add-tag]");
  if (!suggestion) return;
  addTag(suggestion.dataset.addTag);
  tags.focus();
});

(form.querySelector("[aria-invalid]") ?? (url.value ? tags : url)).focus();
tags.setSelectionRange(tags.value.length, tags.value.length);
