"""Workflow files for the tests."""

WORKFLOWS = ".tdad/workflows"


def feature(id, title, x=None, y=0, **more):
    position = {} if x is None else {"position": {"x": x, "y": y}}
    return {"id": id, "nodeType": "feature", "title": title, "fileName": id} | position | more


def subfolder(path, title, x=None, y=0):
    return feature(path.split("/")[-1], title, x, y, nodeType="folder", folderPath=path)


def write_folder(project, path, *nodes):
    file = f"{path}/{path.split('/')[-1]}" if path else "root"
    project.write(f"{WORKFLOWS}/{file}.workflow.json", {"version": "1.0", "nodes": list(nodes)})
