"""A real site in processes of its own."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import requests

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "correct horse battery"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60, every=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s"
        time.sleep(every)
    return result


class Site:
    def __init__(self, folder, environment):
        self.folder = folder
        self.program = [sys.executable, "-m", "tagtrail"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "serve.log"
        self.process = self.redis = None
        self.redis_port = free_port()
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tagtrail.settings",
            "PYTHONPATH": str(ROOT),
            "TAGTRAIL_DATA_DIR": str(folder / "data"),
            "TAGTRAIL_BASE_URL": self.url,
            "TAGTRAIL_FETCH_PAGES": "off",
            **environment,
        }

    def command(self, *arguments, check=True):
        command = [*self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Runs code against this site's database, and returns what it prints."""
        return self.command("shell", "--verbosity=0", "--command", code).stdout.strip()

    def query(self, sql):
        url = self.environment.get("DATABASE_URL")
        file = self.folder / "data/tagtrail.sqlite3"
        with closing(
            psycopg.connect(url) if url else sqlite3.connect(file, timeout=30)
        ) as database:
            return database.execute(sql).fetchall()

    def assert_all_adds_up(self):
        self.python("from tests.support.recount import assert_all_adds_up; assert_all_adds_up()")

    def processes(self):
        """The id, parent and command line of each living process in the site's own group."""
        listing = subprocess.check_output(
            ["ps", "-Awwo", "pid=,ppid=,pgid=,stat=,args="], text=True
        )
        rows = (line.split(None, 4) for line in listing.splitlines())
        return [
            (int(pid), int(parent), command)
            for pid, parent, group, state, command in rows
            if int(group) == self.process.pid and "Z" not in state
        ]

    def kill_part(self, part):
        """Kills web, worker or beat, with its children."""
        processes = self.processes()
        heads = {pid for pid, _, command in processes if f"--only={part}" in command}
        for pid, parent, _ in processes:
            if heads & {pid, parent}:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)

    def add_members(self, *names):
        """Makes members who log in with PASSWORD, and returns an API session for each."""
        keys = self.python(
            "from django.contrib.auth.hashers import make_password\n"
            "from people.tokens import create_token\n"
            f"password = make_password({PASSWORD!r})\n"
            f"for name in {names!r}:\n"
            "    print(create_token(user=User.objects.create(username=name, password=password)))"
        )
        return [Api(self.url, key) for key in keys.split()]

    def start(self):
        command = [*self.program, "serve", f"--port={self.port}"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        wait_until(self.is_up, seconds=180)

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/health", timeout=5).ok
        return False

    def kill(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    def start_redis(self):
        self.environment["REDIS_URL"] = f"redis://127.0.0.1:{self.redis_port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.redis_port)]
        self.redis = subprocess.Popen(
            [*command, "--save", ""], cwd=self.folder, stdout=subprocess.DEVNULL
        )

    def kill_redis(self):
        self.redis.kill()
        self.redis.wait()


class Api(requests.Session):
    def __init__(self, url, key):
        super().__init__()
        self.url, self.key = url, key
        self.headers["Authorization"] = f"Token {key}"

    def request(self, method, path, **options):
        return super().request(method, self.url + path, **{"timeout": 60, **options})


@contextmanager
def postgres_database():
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def new_site(folder, **environment):
    """A site that is not started, on the kind of database and broker that the suite runs on."""
    with ExitStack() as stack:
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in environment:
            environment["DATABASE_URL"] = stack.enter_context(postgres_database())
        site = Site(folder, environment)
        if site.environment.get("REDIS_URL"):
            site.start_redis()
            stack.callback(site.kill_redis)
        stack.callback(site.kill)
        yield site


@contextmanager
def running_site(folder, **environment):
    with new_site(folder, **environment) as site:
        site.start()
        yield site
