(() => {
  const selected = String(getSelection()).trim();
  const address = (description) =>
    {{ form_address|safe }} + "?" +
    new URLSearchParams({ url: location.href, title: document.title, description, auto_close: "" });
  {# Proxies refuse addresses past 8 kB. #}
  let kept = selected;
  while (kept && address(kept).length > 7500) kept = kept.slice(0, kept.length * 0.9);
  const form = address(kept === selected ? kept : kept + "…");
  if (!open(form, "_blank", "popup,width=680,height=800")) location.href = form;
})();
