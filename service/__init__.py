"""The HTTP service, its runners, and the command line."""
