from itertools import zip_longest

from django import forms
from django.http import QueryDict

from common.errors import Refused
from people.models import User
from people.visibility import AUDIENCES
from races.core.trainer import Trait
from races.core.units import Units
from races.forms import UploadForm
from races.models import SPORT_CHOICES
from races.training.models import athlete_ids

SPARE_ROWS = 3

TypedTrait = tuple[str, str]  # A distance and a speed or pace, as the member wrote them.


def _visibility() -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Who can see it",
        choices=AUDIENCES,
        widget=forms.RadioSelect,
        help_text="Others see distances and times. The route is for you alone.",
    )


class WorkoutUploadForm(UploadForm):
    sport = forms.ChoiceField(required=False, choices=[("", "As the file says"), *SPORT_CHOICES])
    visibility = _visibility()


class WorkoutForm(forms.Form):
    name = forms.CharField(max_length=120)
    sport = forms.ChoiceField(choices=SPORT_CHOICES)
    visibility = _visibility()


class OfferForm(forms.Form):
    username = forms.CharField(label="Offer to coach a member", max_length=150)


class PlanForm(forms.Form):
    name = forms.CharField(max_length=120)
    sport = forms.ChoiceField(choices=SPORT_CHOICES)

    def ask_for_athlete(self, coach: User) -> None:
        athletes = User.objects.filter(pk__in=athlete_ids(coach)).order_by("username")
        if choices := [(athlete.username, athlete.name) for athlete in athletes]:
            field = forms.ChoiceField(label="For", required=False, choices=[("", "Me"), *choices])
            self.fields["athlete"] = field


def typed_traits(data: QueryDict) -> list[TypedTrait]:
    rows = zip_longest(data.getlist("distance"), data.getlist("rate"), fillvalue="")
    return [(distance.strip(), rate.strip()) for distance, rate in rows if distance or rate]


def write_traits(traits: list[Trait], units: Units) -> list[TypedTrait]:
    return [(f"{t.distance_m / units.unit_m:.5g}", units.write_rate(t.speed_mps)) for t in traits]


def read_traits(rows: list[TypedTrait], units: Units) -> list[Trait]:
    traits = []
    for number, (distance, rate) in enumerate(rows, 1):
        try:
            distance_m = round(float(distance) * units.unit_m, 1)
        except ValueError:
            raise Refused(f"Trait {number} needs a distance in {units.name}.") from None
        try:
            traits.append(Trait(distance_m, units.read_rate(rate)))
        except ValueError as error:
            raise Refused(f"Trait {number}: {error}") from None
    return traits
