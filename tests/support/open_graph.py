import io

from PIL import Image
from selectolax.lexbor import LexborHTMLParser


def open_graph(reply):
    """The tags of a page, as a crawler reads them."""
    assert reply.status_code == 200
    tags = LexborHTMLParser(reply.content.decode()).css("head meta[property]")
    return {tag.attributes["property"]: tag.attributes["content"] for tag in tags}


def dialog_link(reply):
    links = LexborHTMLParser(reply.content.decode()).css("a")
    return next(a.attributes["href"] for a in links if a.text() == "Share on Facebook")


def assert_is_card(reply):
    assert (reply.status_code, reply.headers["Content-Type"]) == (200, "image/png")
    image = Image.open(io.BytesIO(reply.content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
