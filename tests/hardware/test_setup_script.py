import shutil
import subprocess

import pytest


@pytest.mark.parametrize("package, asks", [("libmtdev1", False), ("libmtdev1t64", False), ("neither", True)])
def test_apt_is_asked_only_if_the_touch_library_is_missing_under_both_names(
    tmp_path, pytestconfig, package, asks, program
):
    (tmp_path / "scripts").mkdir()
    for file in ("scripts/setup", "requirements.lock", "pyproject.toml"):
        shutil.copy(pytestconfig.rootpath / file, tmp_path / file)
    yes = "echo install ok installed"
    known = f"case $name in {package}) {yes};; libmtdev*|*t64) missing=1;; *) {yes};; esac"
    program("dpkg-query", f"shift 3; for name; do {known}; done; exit ${{missing:-0}}")
    for name in ("sudo", "apt-get"):
        program(name, "touch asked; exit 1")
    program("python3", "touch went-on; exit 1")
    subprocess.run(
        ["/bin/bash", tmp_path / "scripts/setup"],
        env={"PATH": f"{tmp_path}/bin:/usr/bin:/bin"},
        capture_output=True,
        check=False,
    )
    assert ((tmp_path / "asked").exists(), (tmp_path / "went-on").exists()) == (asks, not asks)
