from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from common.paging import page_by_time
from people import accounts, mail
from people.access import MemberRequest
from people.notifications import mark_read


@login_required
def notifications(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        mark_read(user=request.user)
        return redirect("notifications")
    page = page_by_time(request, request.user.notifications.select_related("actor"), "created_at")
    mark_read(user=request.user, ids=[row.pk for row in page.items if not row.read_at])
    return render(request, "people/notifications.html", {"page": page})


# The signed key is the proof, as mail programs post with no cookies. Link scanners only GET.
@csrf_exempt
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    if not (subscriber := mail.subscriber(key)):
        raise Http404
    if request.method == "POST":
        accounts.update_settings(user=subscriber, gets_mail=False)
    return render(request, "people/unsubscribe.html", {"gets_mail": subscriber.gets_mail})
