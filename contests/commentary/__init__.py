"""The announcer: what is said about a contest, from its draws and its briefing."""
