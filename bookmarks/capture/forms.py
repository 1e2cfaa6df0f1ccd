from django import forms

from bookmarks.capture.models import FeedKey


class FeedKeyForm(forms.ModelForm):
    class Meta:
        model = FeedKey
        fields = ["feed", "search", "name"]
        labels = {"search": "Only what this search finds"}
        widgets = {
            "search": forms.TextInput({"data-complete": "search", "placeholder": "#recipes"})
        }
