// Refuses an oversized file before it is sent, and shows that a large one is on its way.

const form = document.getElementById("import");
const input = form.elements.file;
const button = form.querySelector("button");

input.addEventListener("change", () => {
  const tooLarge = input.files[0]?.size > Number(input.dataset.maxBytes);
  input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
  if (tooLarge) input.reportValidity();
});

function showSending(sending) {
  button.disabled = sending;
  button.textContent = sending ? "Uploading…" : "Import";
}

form.addEventListener("submit", () => showSending(true));
window.addEventListener("pageshow", () => showSending(false));
