from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from people.visibility import Visibility
from races.core.units import MILE_M, Units, read_clock
from races.models import SPORT_CHOICES, Race, Status

UNIT_M = {"km": 1000.0, "mi": MILE_M, "m": 1.0}
FILE_TYPES = "A GPX, TCX or FIT file, gzipped or not, of up to 25 MB."


def _date_time() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


def _date() -> forms.DateField:
    return forms.DateField(required=False, widget=forms.DateInput({"type": "date"}))


class RaceForm(forms.ModelForm):
    distance_m = forms.FloatField(label="Distance", min_value=0)
    unit = forms.ChoiceField(choices=[("km", "kilometres"), ("mi", "miles"), ("m", "metres")])
    mass_start = forms.TypedChoiceField(
        label="How it is run",
        coerce=lambda value: value == "True",
        choices=[(True, "Everyone starts together"), (False, "At any time before the cut-off")],
        widget=forms.RadioSelect,
    )
    visibility = forms.ChoiceField(
        label="Who can see and join it",
        choices=[
            (Visibility.PRIVATE, "Only those I invite"),
            (Visibility.FRIENDS, "My friends too"),
            (Visibility.PUBLIC, "Everyone"),
        ],
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Race
        fields = ["name", "description", "sport", "starts_at", "ends_at", "place"]
        fields += ["max_participants", "mass_start", "visibility"]
        widgets = {
            "starts_at": _date_time(),
            "ends_at": _date_time(),
            "description": forms.Textarea({"rows": 3}),
        }
        help_texts = {
            "place": "Leave it empty if people run wherever they are.",
            "max_participants": "Leave it empty for no limit.",
        }

    def __init__(self, data: QueryDict | None, *, initial: dict[str, Any], units: Units) -> None:
        self.before = initial
        metres = initial["distance_m"]
        unit = "m" if metres < 1000 else units.name
        shown = {"distance_m": f"{metres / UNIT_M[unit]:.6g}", "unit": unit}
        super().__init__(data, initial=initial | shown)
        self.fields["starts_at"].help_text = f"In {timezone.get_current_timezone_name()} time."

    def race_fields(self) -> dict[str, Any]:
        """What was left alone keeps its exact value, which the form shows rounded."""
        fields = dict(self.cleaned_data)
        fields["distance_m"] = round(fields["distance_m"] * UNIT_M[fields.pop("unit")], 1)
        shown = float(self.initial["distance_m"]), self.initial["unit"]
        if (self.cleaned_data["distance_m"], self.cleaned_data["unit"]) == shown:
            fields["distance_m"] = self.before["distance_m"]
        for name in ("starts_at", "ends_at"):
            if fields[name] == self.before[name].replace(second=0, microsecond=0):
                fields[name] = self.before[name]
        return fields

    def clean(self) -> None:
        starts_at, ends_at = self.cleaned_data.get("starts_at"), self.cleaned_data.get("ends_at")
        if not starts_at or not ends_at:
            return
        if ends_at <= starts_at:
            self.add_error("ends_at", "The cut-off must come after the start.")
        elif ends_at < timezone.now() < self.before["ends_at"]:
            self.add_error("ends_at", "This cut-off has already passed.")


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=200)
    sport = forms.ChoiceField(required=False, choices=[("", "Any sport"), *SPORT_CHOICES])
    status = forms.ChoiceField(required=False, choices=[("", "Any status"), *Status.choices])
    date_from = _date()
    date_to = _date()
    shortest = forms.FloatField(required=False, min_value=0, max_value=10_000)
    longest = forms.FloatField(required=False, min_value=0, max_value=10_000)
    friends = forms.BooleanField(required=False, label="Friends have joined")
    mine = forms.BooleanField(required=False, label="I joined or organise it")

    def __init__(self, data: QueryDict, *, units: Units) -> None:
        super().__init__(data)
        self.units = units
        for name in ("shortest", "longest"):
            self.fields[name].label = f"{name.title()} ({units.name})"

    def filters(self) -> dict[str, Any]:
        self.is_valid()
        filters = dict(self.cleaned_data)
        # With a little slack, so that 13.1 miles finds a half marathon.
        for name, key, slack in (("shortest", "min", 0.997), ("longest", "max", 1.003)):
            if (value := filters.pop(name, None)) is not None:
                filters[f"{key}_distance_m"] = value * self.units.unit_m * slack
        return filters


class UploadForm(forms.Form):
    file = forms.FileField(help_text=FILE_TYPES)


class HandTimeForm(forms.Form):
    username = forms.CharField(label="Runner", widget=forms.TextInput({"list": "runners"}))
    time = forms.CharField(widget=forms.TextInput({"placeholder": "24:30 or 1:45:10"}))

    def clean_time(self) -> float:
        try:
            return read_clock(self.cleaned_data["time"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
