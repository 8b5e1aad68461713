"""`tdad run`, recording everything, against plain `npx playwright test`, recording nothing.

Playwright's server is running already, while TDAD starts and stops its own within its time.
"""

import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import ENV, compare, time_interleaved
from support.project import TDAD
from support.shop import new_shop

ROUNDS = 21
FEATURE = "orders/place-order"
TESTS = f".tdad/workflows/{FEATURE}/place-order.test.js"


def prepare(shop, url):
    """Both use the same browser, and `npx` finds Playwright as it would after `npm install`."""
    browser = subprocess.check_output(["sh", "-c", "command -v chromium"], text=True).strip()
    config = ".tdad/playwright.config.js"
    shop.write(config, shop.read(config).replace(
        "baseURL: 'http://127.0.0.1:3000'",
        f"baseURL: '{url}', launchOptions: {{ executablePath: '{browser}' }}"))
    (shop.root / "node_modules/.bin").mkdir()
    (shop.root / "node_modules/.bin/playwright").symlink_to("../@playwright/test/cli.js")


def measure(shop, title):
    inside = ["env", "-C", shop.root]
    times = time_interleaved({
        "tdad": [*inside, "sh", "-c", '"$0" run "$1" 2> /dev/null', TDAD, FEATURE],
        "plain": [*inside, "TDAD_CAPTURE=off", "npx", "playwright", "test", TESTS,
                  "--config=.tdad/playwright.config.js"],
    }, ROUNDS)
    is_met = compare(title, times["tdad"], times["plain"], 1)
    low, _, high = statistics.quantiles(a / b for a, b in zip(times["tdad"], times["plain"]))
    print(f"  half of the rounds' ratios lie between {low:.2f} and {high:.2f}", flush=True)
    return is_met


def measure_shop(title, without=None):
    with tempfile.TemporaryDirectory() as folder:
        shop = new_shop(Path(folder), ENV)
        if without:
            shop.write(TESTS, re.sub(without, "", shop.read(TESTS), flags=re.DOTALL))
        with subprocess.Popen(["node", "server.js"], cwd=folder, env=ENV | {"PORT": "0"},
                              stdout=subprocess.PIPE, text=True) as server:
            try:
                prepare(shop, re.search(r"http://[\d.:]+", server.stdout.readline())[0])
                return measure(shop, title)
            finally:
                server.kill()


def main():
    results = [measure_shop("run: one browser test and two API tests"),
               measure_shop("run: two API tests", without=r"test\('\[UI.*?\n}\);")]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
