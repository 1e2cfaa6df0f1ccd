"""What a phone's share sheet sends. Android puts the address in the text."""

import re

_ADDRESS = re.compile(r"https?://[^\s<>\"“”]+", re.I)


def form_values(*, title: str, text: str, url: str) -> dict[str, str]:
    if not url and (found := _ADDRESS.search(f"{text} {title}")):
        url = found[0].rstrip(".,;!")
        if "(" not in url:
            url = url.rstrip(")")
    if url:
        title, text = title.replace(url, ""), text.replace(url, "")
    title, text = title.strip(), text.strip()
    if not title and "\n" not in text:
        title = text
    return {"url": url, "title": title, "description": "" if text == title else text}
