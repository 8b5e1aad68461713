"""What a chat answers."""

import json


def answer(files):
    """Each content is text, or else written as JSON."""
    texts = {path: content if isinstance(content, str) else json.dumps(content, indent=2)
             for path, content in files.items()}
    return f"DONE: here you are.\n\nFILES: {', '.join(files)}\n\n" + "".join(
        f"FILE: {path}\n````\n{text.rstrip()}\n````\n\n" for path, text in texts.items())
