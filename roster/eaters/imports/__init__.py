"""A league’s roster and box, in and out as spreadsheets."""
