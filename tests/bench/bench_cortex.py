"""Plants one bug at a time in the example, and looks for its file among the packet's first three.

Only the feature named with the bug is run, in a project with no earlier results and with the bug
committed, so that no change points at it. Arguments choose bugs by their numbers.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import ENV
from support.shop import new_shop
from support.site import commit_all

GOAL = 11 / 12

# The feature to run, the faulty file, and what is replaced in it by what
SERVER = [
    ("cart-total", "features/cart-total/server.js", "subtotal >=", "subtotal >"),
    ("search-teas", "features/search-teas/server.js", ".trim().toLowerCase()", ".trim()"),
    ("place-order", "features/place-order/server.js", ".clear()", ".clean()"),
    ("order-history", "features/order-history/server.js", ".reverse()", ""),
    ("cart-total", "features/add-to-cart/server.js", "price * quantity", "price + quantity"),
    ("add-to-cart", "lib/session.js", "{36}", "{32}"),
    ("list-teas", "features/list-teas/teas.js", "price: 1100", "price: 1010"),
    ("place-order", "lib/http.js", "writeHead(status,", "writeHead(200,"),
]
CLIENT = [
    ("clear-filters", "features/clear-filters/client.js", "count === 1", "count === 0"),
    ("add-to-cart", "features/add-to-cart/client.js", "lines.map(row)", "lines.items.map(row)"),
    ("filter-by-kind", "features/filter-by-kind/client.js", "'green'", "'Green'"),
    ("cart-total", "public/shell.js", "cents / 100", "cents / 10"),
    ("search-teas", "features/list-teas/client.js", "if (value)", "if (!value)"),
    ("place-order", "features/place-order/client.js", "await showCart();", ""),
]
BUNDLED = [
    ("cart-total", "features/cart-total/client.ts", "money(total)", "money(subtotal)"),
    ("order-history", "features/order-history/client.ts", "line.name", "line.tea.name"),
    ("search-teas", "features/search-teas/client.ts", "name: 'q'", "name: 'query'"),
    ("place-order", "features/add-to-cart/client.ts", "emit(lines)", "emit([])"),
]
KNOWN = [(kind, *bug) for kind, bugs in
         (("server", SERVER), ("client", CLIENT), ("bundled", BUNDLED)) for bug in bugs]

# The ranking was developed on the bugs above, and never on these. Once it is, they move up.
HELD_OUT = [
    ("server", "filter-by-kind", "features/filter-by-kind/server.js", "=== kind", "!== kind"),
    ("server", "list-teas", "features/list-teas/server.js", "filters.every", "!filters.every"),
    ("server", "place-order", "features/cart-total/server.js", "SHIPPING = 450", "SHIPPING = 540"),
    ("server", "add-to-cart", "features/add-to-cart/server.js", "?? 0) + 1", "?? 1) + 1"),
    ("server", "order-history", "features/place-order/server.js", "orders.push(order);", ""),
    ("client", "list-teas", "features/list-teas/client.js", "(tea.price)", "(tea.cost)"),
    ("client", "cart-total", "features/cart-total/client.js", "shipping > 0", "shipping < 0"),
    ("client", "order-history", "features/order-history/client.js", "orderPlaced.on(showOrders);",
     ""),
    ("client", "add-to-cart", "public/shell.js", "JSON.stringify(body)", "String(body)"),
    ("bundled", "clear-filters", "features/clear-filters/client.ts", "filterForm.reset();", ""),
    ("bundled", "add-to-cart", "features/add-to-cart/client.ts", "money(amount)", "amount"),
    ("bundled", "place-order", "features/place-order/client.ts", "money(total)", "total"),
]
BUGS = KNOWN + HELD_OUT

TYPES = "interface Erased {\n  byTheCompiler: true;\n}\n\n"


def turn_into_typescript(shop):
    """The pages' code becomes TypeScript modules, which are served as one minified bundle."""
    clients = sorted(shop.root.glob("features/*/client.js"))
    for file in [*clients, shop.root / "public/shell.js", shop.root / "public/start.js"]:
        file.with_suffix(".ts").write_text(TYPES + file.read_text())
        file.unlink()
    imports = [f"import '../features/{file.parent.name}/client';\n" for file in clients]
    shop.write("public/main.ts", "".join(imports) + "import './start';\n")


def bundle(shop):
    esbuild = Path(os.environ["TDAD_BENCH_TOOLS"]) / "node_modules/.bin/esbuild"
    subprocess.run([esbuild, "public/main.ts", "--bundle", "--minify", "--sourcemap",
                    "--format=esm", "--outfile=public/start.js", "--log-level=error"],
                   cwd=shop.root, check=True)


def list_suspects(folder, kind, feature, file, right, wrong):
    """The executed files of the packet's first failure."""
    shop = new_shop(folder, ENV)
    if kind == "bundled":
        turn_into_typescript(shop)
    assert shop.read(file).count(right) == 1
    shop.write(file, shop.read(file).replace(right, wrong))
    if kind == "bundled":
        bundle(shop)
    commit_all(shop)
    shop.tdad("run", feature, exits=1)
    packet = shop.tdad("prompt", "fix", feature).stdout
    listing = re.search(r"^Executed lines.*\n\n```text\n([^`]*)", packet, re.MULTILINE)
    return [line.split(" | ")[0] for line in listing[1].splitlines()]


def find_place(number):
    kind, feature, file, *_ = bug = BUGS[number - 1]
    with tempfile.TemporaryDirectory() as folder:
        suspects = list_suspects(Path(folder), *bug)
    place = suspects.index(file) + 1 if file in suspects else None
    print(f"{number:2} {kind:<8}{feature:<15}{file:<38}{place or 'not listed'}", flush=True)
    return place


def measure(title, numbers):
    places = [find_place(number) for number in numbers]
    hits = sum(place in (1, 2, 3) for place in places)
    is_met = hits >= GOAL * len(places)
    print(f"{title}: among the first three {hits} of {len(places)}, first {places.count(1)}"
          f"  (at least 11 in 12){'' if is_met else '  MISSED'}", flush=True)
    return is_met


def main():
    sets = {"Chosen bugs": [int(each) for each in sys.argv[1:]]} if sys.argv[1:] else {
        "Known bugs": range(1, len(KNOWN) + 1),
        "Held-out bugs": range(len(KNOWN) + 1, len(BUGS) + 1)}
    return 0 if all([measure(title, numbers) for title, numbers in sets.items()]) else 1


if __name__ == "__main__":
    sys.exit(main())
