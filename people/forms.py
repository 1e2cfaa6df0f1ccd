from typing import Any

from allauth.account import forms as allauth_forms
from django import forms
from django.conf import settings

from people.accounts import MAX_ADDRESS_LENGTH, SETTINGS
from people.models import ApiToken, Invitation, Report, User
from people.visibility import AUDIENCES

AS_TYPED = {"autocapitalize": "none", "spellcheck": "false", "autofocus": True}


class LoginForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label="Username or e-mail",
            max_length=MAX_ADDRESS_LENGTH,
            widget=forms.TextInput(AS_TYPED | {"autocomplete": "username"}),
        )
        self.fields["password"].widget.attrs.pop("placeholder")
        self.fields["password"].help_text = ""


def word_signup_fields(fields: dict[str, forms.Field]) -> None:
    for field in fields.values():
        field.widget.attrs.pop("placeholder", None)
    fields["username"].widget.attrs |= AS_TYPED
    fields["email"].label = "E-mail (optional)"
    fields["email"].help_text = "Never shown to other members."
    if settings.SENDS_MAIL:
        fields["email"].help_text = "To reset a forgotten password. Never shown to other members."


class SignupForm(allauth_forms.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        word_signup_fields(self.fields)
        self.fields["password1"].help_text = "Eight characters or more, and not a common one."


class VisibilityForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["default_visibility"]


class SettingsForm(forms.ModelForm):
    default_visibility = forms.ChoiceField(
        label="Who can see what you add",
        choices=AUDIENCES,
        widget=forms.RadioSelect,
        help_text="The starting point for each new bookmark, race and workout.",
    )

    class Meta:
        model = User
        fields = SETTINGS
        labels = {"bio": "About you"}
        help_texts = {
            "bio": "Anyone who opens your profile sees your name and this.",
            "shares_clicks": "Opening a public result counts towards its rank, without your name.",
            "time_zone": "Leave it empty to follow your browser.",
        }
        widgets = {
            "bio": forms.Textarea({"rows": 3}),
            "units": forms.RadioSelect,
            "time_zone": forms.TextInput({"list": "time-zones", "autocomplete": "off"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.SENDS_MAIL:
            del self.fields["gets_mail"]


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["name"]
        labels = {"name": "What it is for"}
        widgets = {"name": forms.TextInput({"placeholder": "Browser extension"})}


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["note"]
        help_texts = {"note": "A note for yourself."}


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label="What is wrong?", choices=Report.Reason, widget=forms.RadioSelect
    )
    details = forms.CharField(
        label="Details (optional)",
        required=False,
        max_length=Report._meta.get_field("details").max_length,
        widget=forms.Textarea({"rows": 4}),
    )
