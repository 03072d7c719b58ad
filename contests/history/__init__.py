"""Careers and the record book."""
