from common.errors import Refused
from people.models import User


def member_named(name: str) -> User:
    if member := User.objects.filter(username__iexact=name).first():
        return member
    raise Refused(f"There is no member named {name}. `tagtrail token --create {name}` makes one.")
