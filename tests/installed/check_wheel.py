"""CI names this file, and sets TAGTRAIL_INSTALLED to the command of an installed wheel."""

import os
import re

import requests

from tests.support.running_site import new_site


def test_the_installed_command_serves_the_demo_with_its_styles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with new_site(tmp_path, PYTHONPATH="") as site:
        site.program = [os.environ["TAGTRAIL_INSTALLED"]]
        assert "Password: " in site.command("demo").stdout
        site.start()
        home = requests.get(site.url).text
        assert "Popular here lately" in home
        assets = re.findall(r'"(/static/[^"]+)"', home)
        assert any(path.endswith("site.css") for path in assets)
        assert {requests.get(site.url + path).status_code for path in assets} == {200}
