"""Buffers, queues and limits in front of Django, so that no client or league takes its threads."""
