"""Imports and exports spreadsheets."""
