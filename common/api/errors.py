from typing import Any

from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from common.errors import TooFast, as_refusal


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RecursionError):
        error = exceptions.ParseError("The JSON is nested too deeply.")
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    if not (refused := as_refusal(error)):
        return exception_handler(error, context)
    body = {refused.field: [str(refused)]} if refused.field else {"detail": str(refused)}
    headers = {"Retry-After": str(refused.wait)} if isinstance(refused, TooFast) else None
    return Response(body, status=refused.status, headers=headers)
