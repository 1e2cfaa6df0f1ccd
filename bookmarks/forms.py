from django import forms

from bookmarks.core.tags import typed_tags
from people.visibility import AUDIENCES

VERBATIM = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class BookmarkForm(forms.Form):
    """Only reads the page's fields: `bookmarks.cleaning` judges them, as it does the API's."""

    url = forms.CharField(label="Address", widget=forms.TextInput({"inputmode": "url", **VERBATIM}))
    title = forms.CharField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    tag_names = forms.CharField(
        label="Tags",
        required=False,
        widget=forms.TextInput({"data-complete": "tags", **VERBATIM}),
        help_text="Separate them with spaces. a/b nests under a; only you see .dotted tags.",
    )
    description = forms.CharField(required=False, widget=forms.Textarea({"rows": 2}))
    notes = forms.CharField(
        label="Private notes",
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Only you see these. Markdown works.",
    )
    visibility = forms.ChoiceField(
        label="Who can see it", choices=AUDIENCES, widget=forms.RadioSelect
    )
    unread = forms.BooleanField(label="Read later", required=False)
    is_archived = forms.BooleanField(label="Archived", required=False)

    def add_prefix(self, field_name: str) -> str:
        return "tags" if field_name == "tag_names" else field_name

    def clean_tag_names(self) -> list[str]:
        return typed_tags(self.cleaned_data["tag_names"])
