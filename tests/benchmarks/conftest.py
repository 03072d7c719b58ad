"""Run with `.venv/bin/pytest tests/benchmarks`. Nothing here fails for being slow."""

import pytest

_rows = []


@pytest.fixture
def report():
    return lambda measure, result: _rows.append((measure, result))


def pytest_terminal_summary(terminalreporter):
    if _rows:
        terminalreporter.write("\n| Measure | Result |\n|---|---|\n")
        terminalreporter.write("".join(f"| {measure} | {result} |\n" for measure, result in _rows))
