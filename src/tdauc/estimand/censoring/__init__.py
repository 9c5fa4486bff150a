"""The censoring models. Each file has the class that a user names, and what that becomes once it is read."""
