"""A phone in a browser test. Its GPS is Chromium's own emulation, and its clock the real one."""

import time

from tests.races.tracks import at

LISTEN = """
window.spoken = [];
speechSynthesis.speak = (utterance) => spoken.push(utterance.text);
window.wakeLocks = 0;
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
navigator.wakeLock.request = (type) => request(type).then((lock) => (wakeLocks++, lock));
"""


class Phone:
    def __init__(self, open_page, username):
        viewport = {"width": 360, "height": 740}
        self.page = open_page(
            username, permissions=["geolocation", "screen-wake-lock"], viewport=viewport
        )
        self.page.add_init_script(LISTEN)
        self.move(0)

    def move(self, metres):
        point = at(0, metres)
        fix = {"latitude": point.lat, "longitude": point.lon, "accuracy": 5}
        self.page.context.set_geolocation(fix)

    def spoken(self):
        return " ".join(self.page.evaluate("spoken"))

    def waiting_points(self):
        return self.page.evaluate(
            "Object.keys(localStorage).filter(k => k.includes(':point:')).length"
        )


def run_until(seconds, gun, speeds):
    """Move each phone at its speed, in real time, until this long after the gun."""
    while True:
        for phone, speed in speeds.items():
            phone.move(speed * max(time.time() - gun, 0))
        if time.time() - gun >= seconds:
            return
        time.sleep(0.5)
