"""What a cell binds, changes and needs, as Python itself sees it."""

import pytest

from gamelib.analysis.scopes import names_in_cell


@pytest.mark.parametrize(
    ("cell", "bound"),
    [
        ("a, *b = c\nimport d.e, f as g\nfrom h import i", "a b d g i"),
        ("def a(b):\n    c = 1\nclass D:\n    e = 1\nasync def f(): pass", "a D f"),
        ("a = [b for b in c]\nd = {e: f for e, f in g}\nh = lambda i: i", "a d h"),
        ("for a in b: pass\nwith c as d: pass\ndel e", "a d e"),
        ("match a:\n    case [b, *c]: pass\n    case {**d}: pass", "b c d"),
        ("try: pass\nexcept A as b: pass", "b"),
        ("from a import *", "*"),
        ("%matplotlib inline\n!ls\na = 1\nlen?", "a"),
        ("if a:\n    %pip install b\n    c = !ls", "c"),
        ("\n%%time\na = 1", "a"),
        ("%%capture out\n%pwd\na = 1", "a"),
        ("%%writefile a.py\nb = 1", ""),
        ("a = await b()", "a"),
        ("def a(:\n    b = 1\nc = 2", "a c"),
    ],
)
def test_what_a_cell_binds(cell, bound):
    assert names_in_cell(cell).bound == set(bound.split())


@pytest.mark.parametrize(
    ("cell", "changed"),
    [
        ("a[0][1] = b\nc.d = 1\ne += 1", "a c e"),
        ("def a():\n    global b\n    b = 1\n    c[0] = 1", "b"),
        ("[a := b for b in c]", "a"),
    ],
)
def test_what_a_cell_changes(cell, changed):
    assert names_in_cell(cell).changed == set(changed.split())


@pytest.mark.parametrize(
    ("cell", "needed"),
    [
        ("def a(b, c=d):\n    e = b\n    return e + f", "d f"),
        ("def a():\n    return size, [size for size in b]", "size b"),
        ("def a():\n    def b(size): return size\n    return size", "size"),
        ("def a():\n    import b\n    def c(): pass\n    return b, c", ""),
        ("class A(B):\n    c = 1\n    def d(self): return c", "B c"),
    ],
)
def test_what_a_cell_needs(cell, needed):
    assert set(names_in_cell(cell).needed) == set(needed.split())


def test_a_class_body_may_read_the_global_that_it_hides():
    assert names_in_cell("class A:\n    SIZE = SIZE").shadowed == ("SIZE",)


def test_a_cell_too_deep_to_unparse_still_has_its_definitions():
    ladder = "".join(f"    elif b == {n}: return c\n" for n in range(600))
    names = names_in_cell(f"def a(b):\n    if b: pass\n{ladder}")
    assert "a" in names.bound
