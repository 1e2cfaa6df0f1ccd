const form = document.getElementById("bulk");
const { everything, tag_names: tags } = form.elements;
const action = form.elements.namedItem("action");
const page = document.getElementById("select-page");
const boxes = () => [...document.querySelectorAll('[name="ids"][form="bulk"]')];

function refresh() {
  const takesTags = action.value.endsWith("_tags");
  tags.parentElement.hidden = !takesTags;
  tags.required = takesTags;
  page.checked = boxes().every((box) => box.checked);
  // A deletion can be undone, so it need not ask.
  const asks = everything.checked && action.value !== "delete";
  form.dataset.confirm = asks ? `${action.selectedOptions[0].text}: all ${everything.dataset.count} bookmarks?` : "";
}

document.addEventListener("change", ({ target }) => {
  if (target === page || target === everything) boxes().forEach((box) => (box.checked = target.checked));
  if (target.type === "checkbox" && target.form === form && !target.checked) everything.checked = false;
  refresh();
});

page.parentElement.hidden = false;
refresh();
