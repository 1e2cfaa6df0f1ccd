from django import forms

from bookmarks.core.formats.reading import MAX_BYTES, MAX_MEGABYTES, TOO_LARGE


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Bookmark file",
        help_text=f"HTML, JSON, CSV or XML, also in a ZIP, up to {MAX_MEGABYTES} MB. "
        "Tagtrail works out the format.",
        widget=forms.FileInput({"data-max-bytes": MAX_BYTES, "data-too-large": TOO_LARGE}),
        error_messages={"required": "Choose a file.", "empty": "The file is empty."},
    )
    keep_visibility = forms.BooleanField(
        required=False,
        label="Share what the file marks as shared",
        help_text="Otherwise every bookmark is private. Take care: some services, such as linkding "
        "before August 2023, mark everything as public.",
    )
