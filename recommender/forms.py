from collections.abc import Sequence
from typing import Any

from django import forms

from bookmarks.core.tags import typed_tags
from recommender.models import Taste

HINTS = 3


class TasteForm(forms.Form):
    topics = forms.CharField(
        label="Other topics",
        required=False,
        max_length=2000,
        help_text="Any tags, separated by spaces or commas. Only you see your topics.",
        widget=forms.TextInput(attrs={"autocapitalize": "none", "placeholder": "cooking jazz"}),
    )
    wants_notices = forms.BooleanField(
        label="Notify me when someone saves a public page much like one of mine", required=False
    )

    def __init__(self, data: Any, *, taste: Taste, offered: Sequence[Sequence[str]]) -> None:
        """`offered` are the site's topics, each as its tags, the leading one first."""
        self.ticked = data.getlist("offered") if data else taste.topic_names
        self.offers = [(lead, hints[:HINTS], lead in self.ticked) for lead, *hints in offered]
        leads = {lead for lead, *_ in offered}
        others = " ".join(tag for tag in taste.topic_names if tag not in leads)
        super().__init__(data, initial={"topics": others, "wants_notices": taste.wants_notices})
        if not offered:
            self.fields["topics"].label = "Topics"

    def clean_topics(self) -> list[str]:
        return [*self.ticked, *typed_tags(self.cleaned_data["topics"])]
