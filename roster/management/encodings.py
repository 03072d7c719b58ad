"""What the commands that read a file say and ask about its encoding."""

from argparse import ArgumentParser

from charts.sheets.encodings import EncodingGuess

_EXAMPLES = "Mac-Roman, Windows-1250 or Windows-1251"


def add_encoding_option(parser: ArgumentParser) -> None:
    explanation = f"for a CSV that is not Unicode, such as {_EXAMPLES}"
    parser.add_argument("--encoding", default="", metavar="NAME", help=explanation)


def encoding_remark(doubt: EncodingGuess) -> str:
    assumed = f"The file does not say its encoding, so it is read as {doubt.encoding}."
    advice = f"If that is garbled, add --encoding NAME, such as {_EXAMPLES}."
    return f"{assumed} That gives {doubt.shown}. {advice}" if doubt.texts else assumed
