"""What Slack accepts: the shapes in @slack/types, and the limits that only its docs give."""

import fcntl
import functools
import hashlib
import json
import subprocess
from pathlib import Path

import jsonschema

from support.project import BUILD, NODE_MODULES

GENERATOR = Path(__file__).with_name("schema.mjs")

# By the type of an object: the most characters, or items, in each member.
LIMITS = {
    "modal": {"title": 24, "submit": 24, "close": 24, "private_metadata": 3000, "blocks": 100},
    "home": {"private_metadata": 3000, "blocks": 100},
    "section": {"text": 3000, "fields": 10},
    "header": {"text": 150},
    "actions": {"elements": 25},
    "context": {"elements": 10},
    "input": {"label": 2000, "hint": 2000},
    "button": {"text": 75, "value": 2000},
    "plain_text": {"text": 3000},
    "plain_text_input": {"initial_value": 3000},
    "radio_buttons": {"options": 10},
    "confirm": {"title": 100, "text": 300, "confirm": 30, "deny": 30},
    "option": {"text": 75, "value": 75},
}
IDS = {"action_id": 255, "block_id": 255, "callback_id": 255}
# Slack would make mentions and links of what is in these.
PARSED = ("mrkdwn", "markdown", "link", "user", "broadcast")


@functools.cache
def definitions():
    """Generating takes seconds, so they are kept in the build folder."""
    sources = GENERATOR.read_bytes() + (NODE_MODULES / "@slack/types/package.json").read_bytes()
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / f"slack-{hashlib.sha256(sources).hexdigest()[:8]}.json").open("a+") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        if not (text := file.read()):
            file.write(text := subprocess.check_output(["node", GENERATOR], text=True))
    return json.loads(text)


@functools.cache
def validator(name):
    return jsonschema.Draft7Validator({"$ref": f"#/definitions/{name}",
                                       "definitions": definitions()})


@functools.cache
def known_blocks():
    """A view's own schema would take any misspelt block for one of a newer Slack."""
    names = [each["$ref"].split("/")[-1] for each in definitions()["KnownBlock"]["anyOf"]]
    return {definitions()[name].get("properties", {}).get("type", {}).get("const"): name
            for name in names}


@functools.cache
def shape_faults(name, text):
    return [each.message[:300] for each in validator(name).iter_errors(json.loads(text))]


def size(value):
    if isinstance(value, dict):
        value = value["text"]
    return len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value)


def objects(value, kind=None):
    """Every object within the value, with its type."""
    if isinstance(value, list):
        for each in value:
            yield from objects(each, kind)
    elif isinstance(value, dict):
        yield value.get("type", kind), value
        for name, each in value.items():
            yield from objects(each, "option" if "option" in name else name)


def limit_faults(whole):
    for kind, each in objects(whole):
        for name, most in (LIMITS.get(kind, {}) | IDS).items():
            if name in each and not 0 < size(each[name]) <= most:
                yield f"{kind}.{name} has {size(each[name])}, not 1 to {most}"
        if kind in PARSED:
            yield f"Slack would parse {each}"
        if kind == "text" and not each["text"]:
            yield "rich text is empty"
        if kind == "plain_text_input" and size(each.get("initial_value", "")) > each["max_length"]:
            yield "an input starts with more than it takes"
        if kind == "actions":
            ids = [button["action_id"] for button in each["elements"]]
            if len(set(ids)) < len(ids):
                yield f"a block has an action_id twice: {ids}"


def block_faults(blocks):
    for block in blocks:
        name = known_blocks().get(block.get("type"))
        yield from shape_faults(name, json.dumps(block)) if name else [f"unknown block: {block}"]
    ids = [block["block_id"] for block in blocks if "block_id" in block]
    if len(set(ids)) < len(ids):
        yield "a block_id is used twice"


def view_faults(view, kind):
    yield from shape_faults(f"{kind.title()}View", json.dumps(view | {"blocks": []}))
    yield from block_faults(view["blocks"])
    yield from limit_faults(view)
    if len(json.dumps(view, ensure_ascii=False, separators=",:").encode()) > 250_000:
        yield "the view is over 250 kB"
    if "submit" not in view and any(block["type"] == "input" for block in view["blocks"]):
        yield "a view with inputs needs a submit button"


def message_faults(message):
    blocks, text = message.get("blocks", []), message.get("text", "")
    yield from block_faults(blocks)
    yield from limit_faults(blocks)
    if len(blocks) > 50 or not 0 < len(text) <= 4000:
        yield f"a message has {len(blocks)} blocks and {len(text)} characters"
    if "<" in text or blocks and (message.get("parse"), message.get("mrkdwn")) != ("none", "false"):
        yield f"Slack would parse “{text}”"
