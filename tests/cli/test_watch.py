import signal
import subprocess
import sys
import time


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_gen_follows_a_spec_and_its_imports_through_mistakes(tmp_path):
    (tmp_path / "a.irdef").write_text("dialect a; import b;")
    command = [sys.executable, "-m", "irdef", "gen", "a.irdef", "-o", "pkg", "--watch"]
    log, module = tmp_path / "log", tmp_path / "pkg" / "b.py"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command,
            cwd=tmp_path,
            stderr=errors,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            wait_for(lambda: "unknown-import" in log.read_text())
            (tmp_path / "b.irdef").write_text("dialect b; op one;")
            wait_for(module.exists)
            (tmp_path / "b.irdef").write_text("dialect b; op second;")
            wait_for(lambda: "SecondOp" in module.read_text())
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 130
