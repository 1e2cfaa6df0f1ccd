from django import forms

from bookmarks.reader.models import Consent


class ConsentForm(forms.ModelForm):
    class Meta:
        model = Consent
        fields = ["fetches_imports", "rechecks_private"]
