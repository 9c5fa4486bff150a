"""The whole validation of one or more models: its table, its page and its methods."""
