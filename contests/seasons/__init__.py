"""A league as a whole: its home page and downloads."""
