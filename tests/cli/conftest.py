import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """`project(name, text)` writes a file under the working folder, which is a new one."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write
