from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting

from common.errors import Refused


class Renderer(TemplatesSetting):
    form_template_name = "common/form.html"
    field_template_name = "common/field.html"


@contextmanager
def refusals_shown_on(form: BaseForm) -> Iterator[None]:
    """A service's refusal becomes the form's error, so that the form keeps its text."""
    try:
        yield
    except Refused as refused:
        form.add_error(refused.field if refused.field in form.fields else None, str(refused))
