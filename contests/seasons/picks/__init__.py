"""Picks: any member backs a winner in each contest of a season, for points."""
