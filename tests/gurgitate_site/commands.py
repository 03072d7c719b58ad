"""Running a command, and asserting how it ends."""

from tests.rig.server import gurgitate


def succeeds(*arguments, **variables):
    result = gurgitate(*arguments, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(*arguments, **variables):
    """The one line that it ends on."""
    result = gurgitate(*arguments, **variables)
    assert result.returncode == 1, result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr.strip()
