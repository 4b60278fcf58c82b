import pytest

from irdef.runtime import Context, equivalent

TEXT = """
"x.f"() <{p = 1}> ({
^a(%x: i32, %y: i32):
  %0 = "x.add"(%x, %later) {n = 1} : (i32, i32) -> i32
  %later = "x.id"(%y) : (i32) -> i32
  "x.br"()[^b] : () -> ()
^b:
  "x.br"()[^c] : () -> ()
^c:
  "x.end"() ({}, {^e:}) : () -> ()
}) : () -> ()
"""


def parse(text, ctx=None):
    return (ctx or Context(allow_unregistered=True)).parse(text, verify=False)


def test_names_locations_and_contexts_do_not_count():
    module = parse(TEXT)
    renamed = "\n\n" + TEXT.replace("%x", "%z").replace("^b", "^other")
    assert equivalent(module, module.clone())
    assert equivalent(module, parse(renamed, module.context))
    assert equivalent(module, parse(renamed))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("p = 1", "p = 2"),
        ("n = 1", "n = 1 : i8"),
        ("(%x, %later)", "(%later, %x)"),
        ("i32) -> i32\n  %later", "i32) -> i8\n  %later"),
        ("[^c]", "[^b]"),
        ("x.end", "x.stop"),
        ("({}, {^e:})", "({^e:}, {})"),
        ("^e:", "^e(%u: i1):"),
        ("^c:", '^c: "x.more"() : () -> ()'),
    ],
)
def test_any_other_change_does(old, new):
    module = parse(TEXT)
    assert not equivalent(module, parse(TEXT.replace(old, new), module.context))
    assert not equivalent(parse(TEXT.replace(old, new)), module)


def test_values_from_outside_must_be_the_same():
    module = parse(
        '%a:2 = "x.v"() : () -> (i1, i1)' + "".join(f'"x.u"(%a#{n}) : (i1) -> ()' for n in "001")
    )
    _, first, second, third = module.body.entry.operations
    assert (equivalent(first, second), equivalent(first, third)) == (True, False)
