def test_check_writes_nothing_and_fmt_keeps_the_file_as_it_is(project, run_irdef):
    path = project("real/d.irdef", "\ufeff/// Café.\r\ndialect   d;")
    path.chmod(0o640)
    link = path.parent.parent / "link.irdef"
    link.symlink_to(path)
    done = run_irdef("fmt", "--check", "link.irdef")
    assert (done.returncode, done.stdout) == (1, "")
    assert "link.irdef is not formatted" in done.stderr
    assert b"   d" in path.read_bytes()
    assert run_irdef("fmt", "link.irdef").returncode == 0
    assert path.read_bytes().decode() == "\ufeff/// Café.\r\ndialect d;\r\n"
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640
    assert run_irdef("fmt", "--check", ".").returncode == 0


def test_a_broken_spec_is_left_alone_and_the_others_are_formatted(project, run_irdef):
    paths = project("a.irdef", "dialect  a"), project("b.irdef", b"\xff"), project("c.irdef", " ")
    done = run_irdef("fmt", ".")
    assert done.returncode == 1
    assert "error[syntax]" in done.stderr
    assert "error[encoding]" in done.stderr
    assert [path.read_bytes() for path in paths] == [b"dialect  a", b"\xff", b""]
