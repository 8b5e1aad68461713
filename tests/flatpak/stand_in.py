"""Builds and installs the Flatpak without Flathub, on a runtime that is made from Debian 13."""

import json
import os
import platform
import re
import shutil
import subprocess

from support.project import SOURCE

APP = "app.tdad.Desktop"
RUNTIME = "app.tdad.StandIn"
DEBIAN = SOURCE / "_build/debian13"
MANUAL = SOURCE / "docs/flatpak.md"
WORK = SOURCE / "_build/flatpak-test"
INSTALLATION = WORK / "installation"
SCRIPT = INSTALLATION / f"app/{APP}/current/active/files/host/tdad"
# Flatpak provides these, and refuses to mount over the runtime's own.
HOSTS_FILES = "passwd group shadow gshadow resolv.conf hosts machine-id localtime mtab".split()


def run(*argv):
    done = subprocess.run(argv, cwd=WORK, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT,
                          env={"PATH": os.environ["PATH"], "HOME": str(WORK), "LANG": "C.UTF-8",
                               "FLATPAK_USER_DIR": str(INSTALLATION)})
    assert done.returncode == 0, f"{argv} exited {done.returncode}\n{done.stdout[-6000:]}"


def copy_debian(tree):
    (tree / "files").mkdir(parents=True)
    run("cp", "-al", DEBIAN / "usr", tree / "usr")
    run("cp", "-a", DEBIAN / "etc", tree / "usr/etc")
    run("find", tree, "-type", "f", "-perm", "/6000", "-delete")
    for name in HOSTS_FILES:
        (tree / "usr/etc" / name).unlink(missing_ok=True)
    (tree / "usr/bin/flatpak-spawn").symlink_to("../libexec/flatpak-xdg-utils/flatpak-spawn")


def publish_runtime():
    """In a local remote named flathub. It is kept until the Debian root gets other packages."""
    packages = (DEBIAN / "packages").read_text()
    stamp, tree = WORK / "packages", WORK / "runtime"
    if stamp.exists() and stamp.read_text() == packages:
        return
    shutil.rmtree(tree, ignore_errors=True)
    copy_debian(tree)
    run("ostree", "init", "--repo=repo", "--mode=bare-user-only")
    run("ostree", "config", "--repo=repo", "set", "core.fsync", "false")
    reference = f"{RUNTIME}/{platform.machine()}/13"
    (tree / "metadata").write_text(
        f"[Runtime]\nname={RUNTIME}\nruntime={reference}\nsdk={reference}\n"
        "[Environment]\nOF_THE_RUNTIME=/usr/lib\n")
    run("flatpak", "build-export", "--runtime", "--disable-fsync", "repo", tree, "13")
    run("flatpak", "--user", "remote-add", "--if-not-exists", "--no-gpg-verify", "flathub",
        "repo")
    shutil.rmtree(tree)
    stamp.write_text(packages)


def derive_manifest():
    """The real manifest, without the modules that Debian has, and with warnings as errors."""
    manifest = json.loads((SOURCE / f"flatpak/{APP}.json").read_text())
    tdad = manifest["modules"][-1]
    tdad["config-opts"].append("-Dwerror=true")
    tdad["sources"][0]["path"] = str((SOURCE / "flatpak" / tdad["sources"][0]["path"]).resolve())
    return manifest | {"runtime": RUNTIME, "sdk": RUNTIME, "runtime-version": "13",
                       "modules": [tdad]}


def install():
    """Runs the manual's own command, with options that only save time and space."""
    (WORK / "flatpak").mkdir(parents=True, exist_ok=True)
    publish_runtime()
    (WORK / f"flatpak/{APP}.json").write_text(json.dumps(derive_manifest(), indent=2))
    command = re.search(r"(?m)^flatpak-builder (.*\\\n)*.*", MANUAL.read_text())[0]
    run("sh", "-c", f"{command} --ccache --delete-build-dirs")
