from django import forms

from bookmarks.core.tags import typed_tags
from bookmarks.forms import VERBATIM
from bookmarks.search.matching import Scope
from bookmarks.upkeep.bulk import BOOKMARK_ACTIONS


class TagsField(forms.CharField):
    widget = forms.TextInput({"data-complete": "tags", **VERBATIM})

    def clean(self, value: str) -> list[str]:
        return typed_tags(super().clean(value))


class RenameForm(forms.Form):
    into = forms.CharField(
        label="New name",
        widget=forms.TextInput({"data-complete": "tags", "autofocus": True, **VERBATIM}),
        help_text="A name that you already use merges them, which cannot be undone.",
    )


class RuleForm(forms.Form):
    pattern = forms.CharField(
        label="Addresses under",
        widget=forms.TextInput({"placeholder": "github.com/django", **VERBATIM}),
    )
    tag_names = TagsField(label="Get these tags")


class SearchForm(forms.Form):
    name = forms.CharField(max_length=256)
    search = forms.CharField(widget=forms.TextInput({"data-complete": "search", **VERBATIM}))
    scope = forms.ChoiceField(label="Whose bookmarks", choices=Scope.choices)


class BulkForm(forms.Form):
    action = forms.ChoiceField(choices=[(it.value, it.label) for it in BOOKMARK_ACTIONS])
    tag_names = TagsField(required=False)
    everything = forms.BooleanField(required=False)
    q = forms.CharField(required=False)
