"""The stream to spectators."""
