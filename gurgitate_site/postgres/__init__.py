"""The database backend, and the private cluster it runs when there is no DATABASE_URL."""
