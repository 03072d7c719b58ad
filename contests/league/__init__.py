"""A league as a whole: its home, big screen, contests' pages, downloads, archiving and demo."""
