"""A league’s past results, from a spreadsheet."""
