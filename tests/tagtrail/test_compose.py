"""No Docker engine is needed: the file is validated, and its commands run as plain processes."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
import yaml

from tests.support.running_site import ROOT, new_site, wait_until


@pytest.fixture
def compose(tmp_path):
    if not shutil.which("docker-compose"):
        assert not os.environ.get("CI"), "CI must validate the Compose file."
        pytest.skip("Install docker-compose to validate the Compose file.")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)

    def compose(dotenv):
        (tmp_path / ".env").write_text(dotenv)
        environment = {"PATH": os.environ["PATH"]}
        return subprocess.run(
            ["docker-compose", "config"],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )

    return compose


def test_there_is_no_default_password(compose):
    refused = compose("")
    assert refused.returncode != 0
    assert "Set it in .env" in refused.stderr


def test_only_the_web_port_is_published_and_everything_is_checked(compose):
    services = yaml.safe_load(compose("POSTGRES_PASSWORD=x").stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert {name for name, service in services.items() if "healthcheck" in service} == {
        "web",
        "worker",
        "beat",
        "postgres",
        "redis",
    }


@pytest.mark.slow
def test_the_containers_commands_make_a_working_site(tmp_path):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    with new_site(tmp_path) as site, ExitStack() as stack:
        local = {"0.0.0.0": "127.0.0.1", "8000": str(site.port), "$$": "$"}

        def here(words):
            for inside, outside in local.items():
                words = [word.replace(inside, outside) for word in words]
            return words

        def is_healthy(name):
            kind, *words = here(services[name]["healthcheck"]["test"])
            command = ["sh", "-c", *words] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
            return (
                subprocess.run(command, env=site.environment, capture_output=True).returncode == 0
            )

        parts = ("web", "worker", "beat")
        assert not any(map(is_healthy, parts))
        for name in parts:
            command = [*site.program, *here(services[name]["command"][1:])]
            process = stack.enter_context(subprocess.Popen(command, env=site.environment))
            stack.callback(process.terminate)
        wait_until(lambda: all(map(is_healthy, parts)), seconds=180)
