from django.template import Context, Template

ROWS = Template(
    "{% load rows %}{% for row in rows %}"
    "{% remember row %}{{ row }}{{ other }};{% endremember %}{% endfor %}"
)


class Counted:
    def __init__(self):
        self.renderings = 0

    def __str__(self):
        self.renderings += 1
        return "<row>"


def test_a_row_is_rendered_once_and_escaped():
    row = Counted()
    pages = [ROWS.render(Context({"rows": [row, "plain"]})) for _ in range(2)]
    assert (pages, row.renderings) == (["&lt;row&gt;;plain;"] * 2, 1)


def test_a_row_cannot_see_what_it_is_not_remembered_by():
    assert ROWS.render(Context({"rows": ["first"], "other": "stale"})) == "first;"
