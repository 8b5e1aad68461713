"""Secrets and very large files stay out of every commit, and honest work is not held up."""

import pytest

from support.site import commit_all, files_of, put

BOTH_MODES = pytest.mark.parametrize("mode", [[], ["--in-place"]], ids=["worktree", "in-place"])
VALUE = "correct-horse-battery"
TOKEN = "sk_live_" + "q7Lm2Zr9Tb4Vw8Kd1Hs6"
KEY = "-----BEGIN PRIVATE" + " KEY-----\nbWFkZSB1cCBrZXk=\n-----END PRIVATE KEY-----\n"


@pytest.fixture(autouse=True)
def ignored_env(folder, builder):
    folder.write(".gitignore", folder.read(".gitignore") + ".env\n")
    folder.write(".env", f"PAY_SECRET={VALUE}\nSHOP_NAME=Storefront\n")
    commit_all(folder)


def everything_in_git(folder):
    """Also the commits of job branches that are gone."""
    return folder.git("cat-file", "--batch-all-objects", "--batch-check") + folder.git(
        "log", "-p", "--all", "--reflog", *[
            line.split()[2] for line in folder.git("fsck", "--unreachable").splitlines()
            if "commit" in line])


@BOTH_MODES
def test_files_are_left_out_by_content_kept_and_named(folder, builder, mode):
    reasons = {"env.bak": "it contains a secret from a .env file",
               "dump.bin": "it is larger than 10", "certs/dev.pem": "it contains a private key",
               "pay.json": "it contains an access token",
               "settings": "it sets secrets as a .env file does"}
    builder.plan("a", then=put("certs/dev.pem", KEY) + put("pay.json", f'"{TOKEN}"')
                 + put("settings", "PORT=1\nAPI_TOKEN=abcdefg\n")
                 + "cp .env env.bak; node -p 'Buffer.alloc(11e6) + 0' > dump.bin")
    out = folder.tdad("autopilot", *mode).stdout
    assert "src/a.js" in files_of(folder)
    history = everything_in_git(folder)
    for path, reason in reasons.items():
        assert f"{path} ({reason}" in out and f"b/{path}" not in history
        assert list(folder.root.glob(f".tdad/state/left-out/lib/a/{path}*"))


@BOTH_MODES
@pytest.mark.parametrize("path, secret", [("src/pay.js", VALUE), ("tracked.txt", TOKEN)])
def test_a_pasted_secret_goes_back_to_the_agent(folder, builder, mode, path, secret):
    folder.write("tracked.txt", "")
    commit_all(folder)
    builder.plan("a", then=put(path, "// from the environment"))
    builder.on("a-fix-1", builder.build("a") + put(path, f"\n// {secret}"))
    builder.on("a-fix-2", "true")
    run = folder.tdad("autopilot", *mode)
    assert builder.calls() == ["a-fix-1", "a-fix-2", "a-fix-3"]
    assert f"{path}:2" in builder.prompt("a-fix-2") and path in files_of(folder)
    assert secret not in (run.stdout + run.stderr + builder.prompt("a-fix-2")
                          + everything_in_git(folder))


def test_made_up_and_already_committed_secrets_are_no_obstacle(folder, builder):
    folder.write("certs/test.pem", KEY)
    commit_all(folder)
    written = {".env.example": "PAY_SECRET=abcdefgh\n", "certs/copy.pem": KEY,
               "src/users.js": "exports.a = { password: 'hunter2hunter2', shop: 'Storefront' };"}
    builder.plan("a", then="".join(put(path, text) for path, text in written.items()))
    folder.tdad("autopilot")
    assert builder.calls() == ["a-fix-1"] and set(written) <= set(files_of(folder))


def test_the_plan_is_committed_without_the_users_secrets(folder, builder):
    builder.plan("a")
    builder.plan("b")
    folder.write(".tdad/workflows/signing", KEY)
    spec = ".tdad/workflows/lib/b/b.feature"
    folder.write(spec, folder.read(spec) + f"    And I pay with {VALUE}\n")
    run = folder.tdad("autopilot", exits=3)
    assert ".tdad/workflows/signing (it contains a private key)" in run.stdout + run.stderr
    assert f"{spec}:4" in run.stdout and builder.calls() == ["a-fix-1"]
    assert VALUE not in everything_in_git(folder) and "BEGIN" not in everything_in_git(folder)
