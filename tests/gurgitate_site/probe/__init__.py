"""The real site, with limits that a test can reach and a few pages to reach them by."""
