"""Runs in the machine, behind its second radio. It asks for a seat as the page's script does, and prints its page."""

import json
import sys
import time
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, build_opener

site, seat = sys.argv[1:]
browser = build_opener(HTTPCookieProcessor(CookieJar()))


def ask(path, data=None):
    time.sleep(0.5)
    with browser.open(site + path, data, timeout=120) as response:
        return response.read().decode()


def page_that(holds, what):
    for _try in range(200):
        if (page := ask("/seat/page")) and holds(page):
            return page
    raise SystemExit(f"No page came that {what}. The last was {page}")


assert "<script" in ask("/")
ask("/seat/hello", b"")
button = f'"seat:{seat}"'
seats = page_that(lambda page: button in page, "offers the seat")
ask("/seat/tap", json.dumps({"key": f"seat:{seat}", "prompt": json.loads(seats)["prompt"]}).encode())
waiting = page_that(lambda page: button not in page, "waits for the table")
print(page_that(lambda page: button not in page and page != waiting, "shows the game"))
