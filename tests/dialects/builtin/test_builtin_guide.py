import re
from pathlib import Path

GUIDE = Path(__file__).parents[3] / "docs" / "builtin.md"


def test_the_examples_run():
    examples = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), str(GUIDE), "exec"), {})
