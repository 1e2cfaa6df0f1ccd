import re
import time
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.races.phones import Phone, run_until


@pytest.mark.slow
def test_a_plan_is_run_against_the_trainer(site, open_page):
    (api,) = site.add_members("olive")
    phone = Phone(open_page, "olive")
    page = phone.page
    page.goto("/plans/new/")
    page.get_by_label("Name").fill("Monday")
    for trait, speed in [(1, "7.2"), (2, "10.8")]:  # 30 s, then 20 s.
        page.get_by_label(f"Distance of trait {trait}").fill("0.06")
        page.get_by_label(f"Speed of trait {trait}").fill(speed)
    page.get_by_role("button", name="Save plan").click()
    page.get_by_role("button", name="Run it").click()
    expect(page.locator(".state")).to_have_text("Trait 1 of 2 · 60 m at 7.2 km/h")

    page.get_by_role("button", name="Start").click()
    expect(page.locator("#gps")).to_have_text("GPS ±5 m")
    gun = time.time() + 4
    run_until(0, gun, {phone: 6})
    expect(page.locator(".headline")).to_contain_text("behind")
    run_until(14, gun, {phone: 6})
    expect(page.locator(".headline")).to_contain_text("ahead")
    run_until(23, gun, {phone: 6})
    expect(page.locator(".state")).to_have_text("Finished")
    assert re.search(r"Finished in .* seconds ahead of the trainer", phone.spoken())

    page.get_by_role("link", name="See the result").click()  # Tracking has stopped by itself.
    expect(page.get_by_role("heading", name="Monday")).to_be_visible()
    (workout,) = api.get("/api/workouts/").json()["results"]
    started = datetime.fromisoformat(workout["started_at"]).timestamp()
    assert workout["lead_s"] == pytest.approx(50 - (gun + 20 - started), abs=1.5)
