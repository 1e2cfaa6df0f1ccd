// The phone's share sheet, where the browser has one.

for (const button of navigator.share ? document.querySelectorAll("[data-share]") : []) {
  const { share: url, title } = button.dataset;
  button.hidden = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.share({ title, url });
    } catch (error) {
      // Closing the sheet is no fault.
      if (error.name !== "AbortError") prompt("Copy this:", url);
    }
  });
}
