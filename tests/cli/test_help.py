import re
import shlex


def test_each_commands_help_has_examples_that_it_accepts(run_irdef, tmp_path):
    commands = re.findall(r"^    (\w+)", run_irdef("--help").stdout, re.MULTILINE)
    assert {"gen", "lint", "opt", "init"} <= set(commands)
    for command in commands:
        examples = re.findall(
            r"^  irdef ([^>\n]*)", run_irdef(command, "--help").stdout, re.MULTILINE
        )
        assert examples, command
        for example in examples:  # a folder that is not there stops it once it has been parsed
            done = run_irdef(*shlex.split(example), "-I", "absent", cwd=tmp_path)
            assert "cannot look for imports" in done.stderr, example
