"""How a race post looks on its card."""

from common.cards import artwork
from common.cards.drawing import Card
from races.models import Status
from races.sharing.facts import Facts

LOOKS: dict[str, tuple[str, artwork.Palette]] = {
    Status.FUTURE: ("Coming up", artwork.PAPER),
    Status.ONGOING: ("Live", artwork.EMBER),
    Status.FINISHED: ("Finished", artwork.NIGHT),
    Status.CANCELLED: ("Cancelled", artwork.PAPER),
}


def card_of(facts: Facts) -> Card:
    badge, palette = LOOKS[facts.status]
    return Card(
        palette=palette,
        badge=" · ".join([badge, *facts.notes]),
        lead=facts.headline,
        title=facts.race_name,
        byline=facts.runner,
        detail=facts.race_description,
        medal=facts.medal,
        medal_caption=facts.medal_caption,
        figures=facts.figures,
        progress=facts.progress,
    )
