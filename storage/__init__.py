"""All SQL. Functions here take an open `sqlite_utils.Database` that a `Store` lends."""
