"""The command line. A command loads heavy libraries only when it runs."""
