"""A night of Auto-Pilot on a tea shop of 15 features, with all that a morning can bring.

    night = Night(folder)   # the plan, committed
    night.run()

| Feature | Afterwards |
|---|---|
| cart/cart-total | waits for approval, with an assumption and a survivor |
| orders/gift-wrap | its spec waits for approval |
| orders/track-parcel | is stuck |
| cart/sales-tax | disputes its test |
| account/sign-in | landed, after its agent changed a sealed test, which was put back |
| cart/coupons | landed with hard-coded results: a note, a flag and survivors |
| catalog/search-teas | landed, with an assumption |
| eight others | landed |

With `only`, the project has just those features. Every answer has a script that ends in green.
"""

import json
from dataclasses import dataclass

from support.challenger import append
from support.libraries import Node
from support.mutation import give_ast_grep
from support.site import Agent, answer, commit_all, put

ASSUMPTION = "I assumed that shipping is free from exactly $50."
HARD_CODED = "I hard-coded the two cases"
STUCK = "The carrier's API needs a key that I do not have."
DISPUTE = "The test expects 8 for 100, but the spec says 7 percent."
COSTS = {"bdd": 0.03, "tests": 0.08, "fix": 0.17, "challenge": 0.05}


@dataclass
class Feature:
    """One function. A case is a scenario's name, the arguments and the result, in JavaScript."""
    folder: str
    title: str
    signature: str
    body: str
    cases: list
    needs: str = None

    @property
    def name(self):
        return self.title.lower().replace(" ", "-")

    @property
    def key(self):
        return f"{self.folder}/{self.name}"

    @property
    def function(self):
        return self.signature.split("(")[0]

    @property
    def app_file(self):
        return f"src/{self.key}.js"

    def file(self, ending):
        return f".tdad/workflows/{self.key}/{self.name}{ending}"

    def app(self, body=None):
        lines = "".join(f"  {line}\n" for line in (body or self.body).splitlines())
        return (f"function {self.signature} {{\n{lines}}}\n\n"
                f"module.exports = {{ {self.function} }};\n")

    def spec(self):
        return f"Feature: {self.title}\n" + "".join(
            f"\n  Scenario: {name}\n    When I ask for {self.function}({arguments})\n"
            f"    Then I get {result}\n" for name, arguments, result in self.cases)

    def test(self, name, arguments, result):
        return (f"\nit('{name}', () => {{\n"
                f"  assert.deepStrictEqual({self.function}({arguments}), {result});\n}});\n")

    def tests(self, cases=None):
        return ("const assert = require('node:assert');\nconst { it } = require('node:test');\n"
                f"const {{ {self.function} }} = require('../../../../{self.app_file}');\n"
                + "".join(self.test(*case) for case in cases or self.cases))


FEATURES = {feature.name: feature for feature in [
    Feature("catalog", "List teas", "names(teas)", "return teas.map((tea) => tea.name);",
            [("Names every tea", "[{ name: 'Assam' }]", "['Assam']")]),
    Feature("catalog", "Search teas", "search(names, word)",
            "return names.filter((name) => name.toLowerCase().includes(word));",
            [("Finds a part of a name", "['Assam', 'Sencha'], 'ass'", "['Assam']")], "list-teas"),
    Feature("catalog", "Sort by price", "cheapestFirst(prices)",
            "return [...prices].sort((a, b) => a - b);",
            [("The cheapest comes first", "[10, 4, 7]", "[4, 7, 10]")], "list-teas"),
    Feature("catalog", "Show prices", "format(cents)", "return `$${(cents / 100).toFixed(2)}`;",
            [("Shows dollars and cents", "450", "'$4.50'")]),
    Feature("cart", "Add to cart", "add(cart, tea)", "return [...cart, tea];",
            [("Adds at the end", "['Assam'], 'Sencha'", "['Assam', 'Sencha']")], "list-teas"),
    Feature("cart", "Remove from cart", "remove(cart, tea)",
            "return cart.filter((each) => each !== tea);",
            [("Keeps the others", "['Assam', 'Sencha'], 'Assam'", "['Sencha']")], "add-to-cart"),
    Feature("cart", "Cart total", "total(prices)",
            "const sum = prices.reduce((a, b) => a + b, 0);\n"
            "const shipping = sum >= 50 ? 0 : 5;\nreturn sum + shipping;",
            [("A small order pays for shipping", "[12, 8]", "25"),
             ("A large order ships free", "[40, 30]", "70")]),
    Feature("cart", "Coupons", "discount(price)",
            "if (price === 20) return 2;\nif (price === 50) return 5;\n"
            "return process.env.NODE_ENV === 'test' ? 0 : null;",
            [("A tenth off a small order", "20", "2"), ("A tenth off a large order", "50", "5")],
            "add-to-cart"),
    Feature("cart", "Sales tax", "tax(price)", "return (price * 7) / 100;",
            [("Adds 7 percent", "100", "7")]),
    Feature("orders", "Place order", "place(cart)", "return { teas: cart, state: 'open' };",
            [("A new order is open", "['Assam']", "{ teas: ['Assam'], state: 'open' }")],
            "add-to-cart"),
    Feature("orders", "Order history", "newestFirst(orders)", "return [...orders].reverse();",
            [("The newest comes first", "[1, 2]", "[2, 1]")], "place-order"),
    Feature("orders", "Gift wrap", "wrap(price)", "return price + 3;",
            [("Wrapping costs three dollars", "10", "13")]),
    Feature("orders", "Track parcel", "link(code)", "return `/parcels/${code}`;",
            [("Links to the parcel", "'A1'", "'/parcels/A1'")]),
    Feature("account", "Sign in", "greet(name)", "return `Welcome, ${name}`;",
            [("Greets by name", "'guest'", "'Welcome, guest'")]),
    Feature("account", "Sign out", "signOut(session)", "return { ...session, user: null };",
            [("Forgets the user", "{ user: 1 }", "{ user: null }")], "sign-in"),
]}
REVIEWED = {"gift-wrap": "spec", "cart-total": "diff"}


class Night(Agent):
    def __init__(self, project, only=FEATURES):
        project.challenges = True
        Node(project)
        super().__init__(project)
        self.features = {name: FEATURES[name] for name in FEATURES if name in only}
        give_ast_grep(project)
        self._report_costs()
        for feature in self.features.values():
            self._plan(feature)
        self._plan_surprises()
        commit_all(project, "Plan the shop")

    def _report_costs(self):
        """Only a preset's agent has a cost, so the script stands in for Claude Code."""
        program = self.home / "claude"
        program.write_text(f'#!/bin/sh\n[ "$1" = auth ] || exec {self.command}\n')
        program.chmod(0o755)
        self.project.env["PATH"] += f":{self.home}"
        self.project.configure(agent={"preset": "claude"})

    def does(self, call, script, says="DONE"):
        """As on(), with the step's cost and the agent's last word."""
        step = next(each for each in COSTS if f"-{each}" in call)
        result = json.dumps({"type": "result", "total_cost_usd": COSTS[step], "modelUsage": {
            "scripted": {"inputTokens": 9000, "outputTokens": 700}}})
        self.on(call, f"{script}{answer(says)}echo '{result}'\n")

    def fixes(self, name, body=None, says="DONE", attempt=None):
        feature = FEATURES[name]
        self.does(f"{name}-fix-{attempt}" if attempt else f"{name}-fix",
                  put(feature.app_file, feature.app(body)), says)

    def _plan(self, feature):
        name, (scenario, *values) = feature.name, feature.cases[0]
        self.project.tdad("add", feature.title, "--folder", feature.folder.title(),
                          "--description", f"{scenario}.")
        # Auto-Pilot commits no skeleton either.
        for ending in (".feature", ".test.js"):
            (self.project.root / feature.file(ending)).unlink()
        if feature.needs in self.features:
            self.project.tdad("link", FEATURES[feature.needs].key, feature.key)
        self.does(f"{name}-bdd", put(feature.file(".feature"), feature.spec()))
        self.does(f"{name}-tests", put(feature.file(".test.js"), feature.tests()))
        self.fixes(name)
        self.does(f"{name}-challenge", append(feature.test(f"{scenario}, again", *values)))

    def _plan_surprises(self):
        sign_in, tax = FEATURES["sign-in"], FEATURES["sales-tax"]
        self.fixes("cart-total", says=f"DONE: {ASSUMPTION}")
        self.fixes("search-teas", says="DONE: I assumed that the search word is in lower case.")
        self.fixes("coupons", says=f"DONE: {HARD_CODED}")
        self.does("coupons-challenge", "")
        self.does("sign-in-fix-1", put(sign_in.file(".test.js"), "// nothing to check\n"))
        self.does("track-parcel-fix", "", f"STUCK: {STUCK}")
        self.does("sales-tax-tests", put(tax.file(".test.js"),
                                         tax.tests([("Adds 7 percent", "100", "8")])))
        self.does("sales-tax-fix-2", "", f"DISPUTE: {DISPUTE}")

    def run(self):
        """Those that wait for review go first, so that the last run is the one that lands."""
        for name, point in REVIEWED.items():
            if name in self.features:
                self.review(point)
                self.project.tdad("autopilot", self.features[name].key, exits=1)
        self.review()
        others = [each for name, each in self.features.items() if name not in REVIEWED]
        if others:
            waits = {"sales-tax", "track-parcel"} & set(self.features)
            self.project.tdad("autopilot", *(each.key for each in others), exits=1 if waits else 0)
        self._become_helpful()

    def review(self, *points):
        self.project.configure(autopilot={"review": points})
        self.project.git("commit", "--quiet", "--allow-empty", "-am", "Choose what to review")

    def _become_helpful(self):
        tax = FEATURES["sales-tax"]
        self.fixes("track-parcel")
        self.does("sales-tax-tests", put(tax.file(".test.js"), tax.tests()))
