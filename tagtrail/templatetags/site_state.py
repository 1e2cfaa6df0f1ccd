from typing import Any

from django import template
from django.template import Context

from common.admin import JobStateFilter
from common.models import Job
from people.models import Report, User
from recommender.models import Generation

register = template.Library()


@register.inclusion_tag("admin/site_state.html", takes_context=True)
def site_state(context: Context) -> dict[str, Any]:
    """What an operator looks for first. The template counts only what the viewer may see."""
    return {
        "perms": context["perms"],
        "members": User.objects.filter(is_active=True),
        "reports": Report.objects.filter(state=Report.State.OPEN),
        "jobs": {state: Job.objects.filter(rule) for state, rule in JobStateFilter.states.items()},
        "rebuilds": Generation.objects.all(),
    }
