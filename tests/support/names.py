"""A resolver of the test's own, so that no name is looked up outside."""

import socket

import pytest


class Names:
    def __init__(self):
        self.known = {"127.0.0.1"}
        self.asked = []
        self.error = socket.EAI_NONAME

    def add(self, *names):
        """These lead to loopback."""
        self.known.update(names)

    def getaddrinfo(self, host, port, *args, **options):
        self.asked.append(host)
        if host not in self.known:
            raise socket.gaierror(self.error, "Unknown name")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", int(port or 0)))]


@pytest.fixture
def names(monkeypatch):
    names = Names()
    monkeypatch.setattr(socket, "getaddrinfo", names.getaddrinfo)
    return names
