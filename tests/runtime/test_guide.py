import re
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "runtime.md"


def test_the_examples_run_as_one_program():
    examples = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), str(GUIDE), "exec"), {})
