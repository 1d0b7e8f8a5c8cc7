"""The zip that makes a card install the kiosk. `scripts/check-boot` boots it."""

import hashlib
import io
import subprocess
import tarfile
import zipfile


def test_the_bundle_holds_the_trigger_and_all_that_the_installer_needs(tmp_path, pytestconfig):
    subprocess.run([pytestconfig.rootpath / "scripts/bundle", "a card.zip"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(tmp_path / "a card.zip") as bundle:
        assert bundle.read("vendor-data").startswith(b"#cloud-boothook\n")
        assert not {"user-data", "meta-data", "network-config"} & set(bundle.namelist())  # Those are Imager's.
        program = bundle.read("table-companion/program.tar.gz")
        assert bundle.read("table-companion/program.sha256").split()[0].decode() == hashlib.sha256(program).hexdigest()
    with tarfile.open(fileobj=io.BytesIO(program)) as archive:
        assert archive.getmember("systemd/install").mode & 0o100
        assert {"requirements.lock", "pyproject.toml", "ui/cli/__init__.py"} <= set(archive.getnames())
