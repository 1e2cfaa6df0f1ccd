from people.models import User, Viewer
from races.core.units import Units


def units_of(viewer: Viewer) -> Units:
    if not isinstance(viewer, User):
        return Units()
    return Units(miles=viewer.units == User.Units.IMPERIAL, as_pace=viewer.shows_pace)
