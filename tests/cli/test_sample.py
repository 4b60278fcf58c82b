import pytest

SPEC = """
dialect d;
op good { operand x: Variadic<AnyType>; format "$x attr-dict `:` `(` type($x) `)`"; }
op never { attr n: I64Attr; require n != n + 0; }
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    return tmp_path / "d.irdef"


def test_it_prints_what_it_can_and_names_the_rest(path, run_irdef):
    done = run_irdef("sample", path, "--count", 3)
    assert done.returncode == 1
    assert "cannot sample 'd.never'" in done.stderr and "d.good" not in done.stderr
    chunks = done.stdout.split("// -----\n")
    assert len(chunks) == 3
    for chunk in chunks:
        assert " d.good" in run_irdef("opt", "--spec", path, stdin=chunk).stdout


def test_the_generic_form_is_of_the_same_samples(path, run_irdef):
    arguments = ("sample", path, "--op=d.good", "--count=5", "--seed=7")
    custom, generic = run_irdef(*arguments), run_irdef(*arguments, "--mlir-print-op-generic")
    assert generic.returncode == 0 and generic.stdout.count('"d.good"(') == 5
    first, second = (
        run_irdef("opt", "--spec", path, "--split-input-file", stdin=each.stdout)
        for each in (custom, generic)
    )
    assert first.returncode == 0 and first.stdout == second.stdout


def test_another_process_prints_the_same(run_irdef, request):
    arguments = (
        "sample",
        request.config.rootpath / "src/irdef/dialects/func/func.irdef",
        "--count=5",
    )
    assert run_irdef(*arguments).stdout == run_irdef(*arguments, process=True).stdout != ""


@pytest.mark.parametrize("argument", ["--count=0", "--op=good"])
def test_wrong_usage(path, run_irdef, argument):
    done = run_irdef("sample", path, argument)
    assert (done.returncode, done.stdout) == (2, "")


@pytest.mark.parametrize("command", ["sample", "doc"])
def test_bad_specs(tmp_path, run_irdef, command):
    path = tmp_path / "d.irdef"
    assert run_irdef(command, path).returncode == 2
    path.write_text("dialect d; op x { operand a: Nothing; }")
    assert run_irdef(command, path).returncode == 1
    path.write_text('dialect d { hooks ".lost"; } op x { hook verify; }')
    done = run_irdef(command, path)
    assert done.returncode == 2 and "x_op_verify" in done.stderr
