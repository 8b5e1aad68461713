"""Workflow files as the VS Code extension and its agents write them."""


def feature(id, **more):
    return {"id": id, "workflowId": "root", "title": id.title(), "description": "",
            "nodeType": "feature", "fileName": id, "position": {"x": 0, "y": 0}} | more


def subfolder(path, **more):
    name = path.rsplit("/", 1)[-1]
    return {"id": name, "title": name.title(), "nodeType": "folder", "folderPath": path} | more


def edge(source, target):
    return {"id": f"{source}-{target}", "source": source, "target": target}


def workflow_file(path):
    if not path:
        return ".tdad/workflows/root.workflow.json"
    return f".tdad/workflows/{path}/{path.rsplit('/', 1)[-1]}.workflow.json"


def write_workflow(project, path, nodes, edges=(), **more):
    project.write(workflow_file(path),
                  {"version": "1.0", "nodes": list(nodes), "edges": list(edges)} | more)


def dependencies(status):
    return {each["key"]: each["dependsOn"] for each in status["features"]}


def the_problem(status):
    [problem] = status["problems"]
    return problem


def all_files(project):
    """Everything but what is local."""
    return {str(file.relative_to(project.root)): file.read_bytes()
            for file in project.root.rglob("*")
            if file.is_file() and ".tdad/state/" not in str(file)
            and ".tdad/logs/" not in str(file)}
