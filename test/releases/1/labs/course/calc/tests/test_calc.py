import pytest
from calc import add

@pytest.mark.parametrize("n", [1, 2])
def test_add(n):
    assert add(n, int(open("one.txt").read())) == n + 1

def test_secret():
    assert add(5, 6) == 11
