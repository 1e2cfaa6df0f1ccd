// Behaviour that any page can ask for with an attribute.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
document.cookie = `tz=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;

function showError(text) {
  const notice = document.createElement("div");
  notice.className = "notice error";
  notice.textContent = text;
  document.getElementById("notices").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(event.target)) menu.open = false;
  }
  const copier = event.target.closest("[data-copy]");
  if (!copier) return;
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(copier.dataset.copy);
    copier.textContent = "Copied";
  } else {
    // Browsers offer the clipboard only over HTTPS.
    prompt("Copy this:", copier.dataset.copy);
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector("details.menu[open]")?.removeAttribute("open");
});

// A field's error is about what it held when it was sent.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[aria-invalid]")) return;
  target.removeAttribute("aria-invalid");
  target.closest(".field")?.querySelector(".errorlist")?.classList.add("outdated");
});

// A fragment that fails to load is not worth an alarm, but an action that fails is.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") showError(detail.xhr.responseText);
});
document.addEventListener("htmx:sendError", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") showError("The site cannot be reached. Try again.");
});
