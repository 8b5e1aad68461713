"""Plants one bug at a time in the example, and looks for its file among the packet's first three.

Only the feature named with the bug is run, in a project with no earlier results. Arguments choose
bugs by their numbers.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.measure import ENV
from support.shop import new_shop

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
BUGS = [(kind, *bug) for kind, bugs in
        (("server", SERVER), ("client", CLIENT), ("bundled", BUNDLED)) for bug in bugs]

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
    shop.tdad("run", feature, exits=1)
    packet = shop.tdad("prompt", "fix", feature).stdout
    listing = re.search(r"^Executed lines.*\n\n```text\n([^`]*)", packet, re.MULTILINE)
    return [line.split(" | ")[0] for line in listing[1].splitlines()]


def main():
    numbers = [int(each) for each in sys.argv[1:]] or range(1, len(BUGS) + 1)
    places = []
    for number in numbers:
        kind, feature, file, *_ = bug = BUGS[number - 1]
        with tempfile.TemporaryDirectory() as folder:
            suspects = list_suspects(Path(folder), *bug)
        place = suspects.index(file) + 1 if file in suspects else None
        places.append(place)
        print(f"{number:2} {kind:<8}{feature:<15}{file:<38}{place or 'not listed'}", flush=True)

    hits = sum(place in (1, 2, 3) for place in places)
    is_met = hits >= GOAL * len(places)
    print(f"Among the first three: {hits} of {len(places)}; first: {places.count(1)}"
          f"  (at least 11 in 12){'' if is_met else '  MISSED'}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
