import subprocess
import sys
import tarfile
from pathlib import Path

from irdef.diagnostics import Code


def test_the_pages_of_findings_are_packed_for_the_package_and_the_manual(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=sdist", "--directory", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parent.parent, check=True, capture_output=True)
    (archive,) = tmp_path.iterdir()
    with tarfile.open(archive) as packed:
        names = {name.partition("/")[2] for name in packed.getnames()}
    for folder in ("src/irdef/diagnostics/pages", "docs/findings"):
        assert {f"{folder}/{code.value}.md" for code in Code} <= names
