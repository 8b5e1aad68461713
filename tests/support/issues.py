"""The GitHub stand-in, with issues."""

from support.forge import GitHub


class Tracker(GitHub):
    def __init__(self, project):
        project.git("init", "--quiet", "--initial-branch=main")
        project.git("commit", "--quiet", "--allow-empty", "-m", "Start")
        super().__init__(project)
        self.issues = {}

    def open(self, title, body=None, labels=(), **more):
        number = len(self.issues) + 1
        self.issues[number] = {
            "number": number, "title": title, "body": body, "state": "open",
            "html_url": f"https://{self.host}/acme/shop/issues/{number}",
            "author_association": "MEMBER", "labels": [{"name": name} for name in labels]} | more

    def route(self, path, query):
        if path != "/issues":
            return self.issues.get(int(path.removeprefix("/issues/")))
        return [issue for issue in self.issues.values() if issue["state"] == query["state"]
                and ("labels" not in query or {"name": query["labels"]} in issue["labels"])]
